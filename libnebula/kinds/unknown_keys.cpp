#include "libnebula/kinds/unknown_keys.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/core/text.hpp"
#include "libnebula/effect/misspelling.hpp"

namespace nebula {
namespace {

bool contains(const std::vector<std::string_view>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

// The editor writes a vector of zeros into items that take none. It asks for nothing, so nothing is lost.
bool is_zero_component(std::string_view key, const Json& value) {
    return value == 0 && contains({"x", "y", "z", "fx", "fy", "fz"}, key);
}

}  // namespace

void check_unknown_keys(const Part& part, const KeyExceptions& exceptions, Diagnostics& found) {
    std::vector<std::string_view> known;
    for (const contracts::Field& field : part.type->fields) known.push_back(field.name);
    for (const auto& item : part.json->items()) {
        const std::string& key = item.key();
        if (part.field(key) != nullptr || is_bookkeeping(key) || contains(exceptions.accepted, key)) continue;
        if (part.type->is_ours && (key == "type" || key == "children")) continue;
        const std::string_view closest = field_meant(key, *part.json, *part.type);
        if (closest.empty() && is_zero_component(key, item.value())) continue;
        if (contains(exceptions.needed, closest) || (!closest.empty() && part.field(closest)->required))
            continue;
        found.push_back(diagnose(
            codes::kKeyIgnored,
            fmt::format("{} ignores \"{}\" here{}", part.type->is_ours ? "Nebula" : "three-nebula", clip(key),
                        did_you_mean(closest)),
            fmt::format("{} has {}", part.type->name, listed(known)), child_pointer(part.pointer, key)));
    }
}

}  // namespace nebula

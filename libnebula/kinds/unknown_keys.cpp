#include "libnebula/kinds/unknown_keys.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

bool contains(const std::vector<std::string_view>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

void check_unknown_keys(const Part& part, const KeyExceptions& exceptions, Diagnostics& found) {
    std::vector<std::string_view> known;
    std::vector<std::string_view> absent;
    for (const contracts::Field& field : part.type->fields) {
        known.push_back(field.name);
        if (part.member(field.name) == nullptr) absent.push_back(field.name);
    }
    for (const auto& item : part.json->items()) {
        const std::string& key = item.key();
        if (part.field(key) != nullptr || is_bookkeeping(key) || contains(exceptions.accepted, key)) continue;
        if (part.type->is_ours && (key == "type" || key == "children")) continue;
        const std::string_view closest = closest_name(key, absent);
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

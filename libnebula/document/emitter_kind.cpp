#include "libnebula/document/emitter_kind.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/contracts/generated/effect_types.hpp"

namespace nebula {
namespace {

bool has_stock_fields(const Json& emitter) {
    const auto fields = contracts::kEmitter.fields;
    return std::all_of(fields.begin(), fields.end(), [&](const contracts::Field& field) {
        return !field.required || find_member(&emitter, field.name) != nullptr;
    });
}

}  // namespace

std::string_view named_kind(const Json& emitter) {
    const Json* kind = find_member(&emitter, "kind");
    if (kind == nullptr || !kind->is_string() || has_stock_fields(emitter)) return {};
    return kind->get_ref<const std::string&>();
}

}  // namespace nebula

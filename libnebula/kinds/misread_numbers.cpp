#include "libnebula/kinds/misread_numbers.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/kinds/text_rules.hpp"

namespace nebula {
namespace {

// Radians that were worked out from pi are never round, so only a round number is taken for degrees.
void check_angle(const Part& part, const RadianField& field, Diagnostics& found) {
    const Json* value = part.member(field.name);
    const double angle = value != nullptr && value->is_number() ? value->get<double>() : 0;
    if (std::abs(angle) <= field.most || std::fmod(angle, 0.5) != 0) return;
    found.push_back(diagnose(
        codes::kAngleInDegrees,
        fmt::format("{} is in radians, so {} is {:.0f} degrees", field.name, angle,
                    angle * 180 / std::numbers::pi),
        fmt::format("for {} degrees, write {:.4f}{}", angle, angle * std::numbers::pi / 180, kChangesLook),
        child_pointer(part.pointer, field.name)));
}

}  // namespace

void check_angles(const Part& part, std::span<const RadianField> fields, Diagnostics& found) {
    for (const RadianField& field : fields) {
        if (field.type == part.type) check_angle(part, field, found);
    }
}

void check_nulls(const Part& part, std::span<const UnboundedField> fields, Diagnostics& found) {
    for (const UnboundedField& field : fields) {
        const Json* value = field.type == part.type ? part.member(field.name) : nullptr;
        if (value == nullptr || !value->is_null()) continue;
        // A list of choices, or "infi", leaves the other end of a range unread.
        const Json* least = part.member("min");
        if (least != nullptr && (least->is_array() || least->is_string())) return;
        found.push_back(diagnose(
            codes::kNullNotEndless,
            fmt::format("null is how JSON saves Infinity, but here it means {}", field.meaning),
            fmt::format("write the number that is meant; a large one stands for Infinity{}", kChangesLook),
            child_pointer(part.pointer, field.name)));
        return;
    }
}

}  // namespace nebula

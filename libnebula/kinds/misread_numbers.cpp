#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <numbers>

#include "libnebula/kinds/text_rules.hpp"

namespace nebula {
namespace {

using namespace contracts;

struct RadianField {
    const Type* type;
    std::string_view name;
    double most = 2 * std::numbers::pi;  // a larger value says nothing that a smaller one cannot
};

constexpr std::array<RadianField, 7> kRadianFields{{{&kConeDirection, "directionAngle"},
                                                    {&kConeDirection, "halfAngle", std::numbers::pi},
                                                    {&kPolarVelocity, "polarTheta"},
                                                    {&kPolarVelocity, "polarPhi"},
                                                    {&kRotation, "x"},
                                                    {&kRotation, "y"},
                                                    {&kRotation, "z"}}};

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

// A field in which Infinity makes sense, and what null is read as there.
struct UnboundedField {
    const Type* type;
    std::string_view name;
    std::string_view meaning;
};

constexpr std::array<UnboundedField, 8> kUnboundedFields{{{&kLife, "min", "a life of 1 second"},
                                                          {&kLife, "max", "the same as min"},
                                                          {&kMass, "min", "a mass of 1"},
                                                          {&kRate, "perSecondMin", "1 second"},
                                                          {&kAttraction, "radius", "a finite radius"},
                                                          {&kRepulsion, "radius", "a finite radius"},
                                                          {&kRateSpawn, "lifetime", "a life of 1 second"},
                                                          {&kBurstSpawn, "lifetime", "a life of 1 second"}}};

}  // namespace

void check_angles(const Part& part, Diagnostics& found) {
    for (const RadianField& field : kRadianFields) {
        if (field.type == part.type) check_angle(part, field, found);
    }
    // A child ignores its own rotation.
    if (part.type != &kVector || !part.pointer.ends_with("/rotation") || part.depth > 0) return;
    for (const char* axis : {"x", "y", "z"}) check_angle(part, {&kVector, axis}, found);
}

void check_nulls(const Part& part, Diagnostics& found) {
    for (const UnboundedField& field : kUnboundedFields) {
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

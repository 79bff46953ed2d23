#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/kinds/classic/rules/rules.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

constexpr std::string_view kKeepsFileOrder = "11.1.1";
constexpr std::string_view kHasChildren = "13.1.0";
constexpr std::string_view kPlacesSpheres = "13.1.0";

bool is_before(std::string_view release, std::string_view since) {
    return !since.empty() && parse_release(release) < parse_release(since);
}

bool has_no_effect(const Json& value, const Field& field) {
    return (value.is_array() && value.empty()) || value == field.fallback;
}

bool is_off_diagonal(const Part& sphere) {
    const std::vector<std::string> keys = keys_of_zone(sphere);
    if (keys.size() < 4 || !sphere.json->is_object()) return false;
    return *sphere.member(keys[0]) != *sphere.member(keys[1]) ||
           *sphere.member(keys[0]) != *sphere.member(keys[2]);
}

}  // namespace

void check_target(const Part& part, std::string_view release, Diagnostics& found) {
    const auto report = [&](const Code& code, std::string_view what, std::string_view since,
                            std::string pointer) {
        found.push_back(diagnose(code, fmt::format("three-nebula {} {}", release, what),
                                 fmt::format("use three-nebula {} or later", since), std::move(pointer)));
    };
    if (part.type == &kEmitter && part.member("renderers") != nullptr) {
        found.push_back(diagnose(
            codes::kTargetIgnores, fmt::format("three-nebula {} ignores \"renderers\"", release),
            "add its renderers in your code, or bake the effect with " + option_name("bake_flipbook()"),
            child_pointer(part.pointer, "renderers")));
    }
    // Children are ignored whole, which is reported once, at their parent.
    if (part.depth > 0 && is_before(release, kHasChildren)) return;
    if (is_before(release, part.type->since)) {
        report(codes::kTargetRejects, fmt::format("has no {}, and throws while loading", part.type->name),
               part.type->since, part.pointer);
    }
    for (const Field& field : part.type->fields) {
        const Json* value = is_before(release, field.since) ? part.member(field.name) : nullptr;
        if (value == nullptr || has_no_effect(*value, field)) continue;
        report(codes::kTargetIgnores, fmt::format("ignores \"{}\"", field.name), field.since,
               child_pointer(part.pointer, field.name));
    }
    if (part.type == &kSphereZone && is_before(release, kPlacesSpheres) && is_off_diagonal(part)) {
        report(codes::kTargetIgnores, "uses a sphere's x for its y and z too", kPlacesSpheres, part.pointer);
    }
    if (part.type == &kEffect && is_before(release, kKeepsFileOrder) && part.member("emitters")->size() > 1) {
        report(codes::kTargetReorders, "orders emitters and initializers by when their textures load",
               kKeepsFileOrder, "/emitters");
    }
}

}  // namespace nebula::classic

#include "libnebula/kinds/modules/rules.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <utility>

#include "libnebula/kinds/misread_numbers.hpp"
#include "libnebula/kinds/text_rules.hpp"

namespace nebula::modules {
namespace {

using namespace contracts;

constexpr std::array<RadianField, 2> kRadianFields{
    {{&kConeDirection, "directionAngle"}, {&kConeDirection, "halfAngle", std::numbers::pi}}};

constexpr std::array<UnboundedField, 2> kUnboundedFields{
    {{&kRateSpawn, "lifetime", "a life of 1 second"}, {&kBurstSpawn, "lifetime", "a life of 1 second"}}};

// What a module sets outright, whatever it was before.
enum Output : unsigned { kSetsColour = 1, kSetsAlpha = 2, kSetsScale = 4 };

unsigned outputs_of(const Json& module) {
    const Type* type = type_named(find_member(&module, "type"), kUpdateModules);
    if (type == &kColorOverLifetime || type == &kColorOverSpeed) return kSetsColour | kSetsAlpha;
    if (type == &kAlphaFadeOverLifetime) return kSetsAlpha;
    return type == &kScaleOverLifetime ? unsigned{kSetsScale} : 0U;
}

Diagnostic overwritten_module(const Json& module, const Json& later, std::string pointer) {
    const bool can_combine = outputs_of(module) != outputs_of(later);
    return diagnose(
        codes::kNoEffect,
        fmt::format("a later {} replaces all that this {} sets", later["type"].get<std::string>(),
                    module["type"].get<std::string>()),
        can_combine ? fmt::format("remove it, or move it after that one{}", kChangesLook) : "remove this one",
        std::move(pointer));
}

void check_overwritten_modules(const Part& part, Diagnostics& found) {
    const Json* modules = part.type == &kModulesEmitter ? part.member("update") : nullptr;
    if (modules == nullptr || !modules->is_array()) return;
    // The nearest later module that sets just these outputs, for each set of outputs.
    std::array<const Json*, 8> setters{};
    for (std::size_t i = modules->size(); i-- > 0;) {
        const unsigned outputs = outputs_of((*modules)[i]);
        const Json* later = setters[outputs];
        if (later == nullptr && outputs == kSetsAlpha) later = setters[kSetsColour | kSetsAlpha];
        if (outputs != 0 && later != nullptr)
            found.push_back(
                overwritten_module((*modules)[i], *later, child_pointer(part.pointer + "/update", i)));
        setters[outputs] = &(*modules)[i];
    }
}

}  // namespace

void check_values(const Part& part, Diagnostics& found) {
    check_angles(part, kRadianFields, found);
    check_nulls(part, kUnboundedFields, found);
    check_overwritten_modules(part, found);
}

}  // namespace nebula::modules

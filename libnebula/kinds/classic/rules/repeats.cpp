// Behaviours of one type keep their values in one place on the particle. They are set up last to first,
// disabled ones too, so the first one's values stand in for all the others'.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "libnebula/kinds/classic/rules/items.hpp"
#include "libnebula/kinds/classic/rules/rules.hpp"
#include "libnebula/kinds/text_rules.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

bool is_fade(const Item& item) {
    return item.type == &kColor || item.type == &kAlpha || item.type == &kScale;
}

bool is_spin(const Item& item) {
    const auto is_number = [&](const char* axis) { return item.value(axis).is_number(); };
    return item.type == &kRotate && is_number("x") && is_number("y") && is_number("z");
}

bool have_same(const Item& a, const Item& b, std::initializer_list<const char*> keys) {
    return std::all_of(keys.begin(), keys.end(),
                       [&](const char* key) { return a.value(key) == b.value(key); });
}

// The later fade still runs last, at its own pace, so taking it out can show.
bool is_wholly_idle(const Item& later, const Item& first) {
    const auto easing = [](const Item& item) {
        return item.value("easing").is_null() ? Json("easeLinear") : item.value("easing");
    };
    return easing(later) == easing(first) && have_same(later, first, {"life"}) &&
           later.value("colorB").is_null() == first.value("colorB").is_null();
}

std::string fix_for_repeat(const Item& later, const Item& first) {
    if (!first.is_enabled()) return fmt::format("remove the disabled {}{}", first.type->name, kChangesLook);
    if (is_spin(later)) return fmt::format("write one Rotate with the sum of the two{}", kChangesLook);
    if (is_wholly_idle(later, first)) return "remove this one; an emitter has one such fade, with two ends";
    return fmt::format("keep one {}, with the values and the easing that are meant{}", first.type->name,
                       kChangesLook);
}

}  // namespace

void check_repeated_behaviours(const Part& emitter, Diagnostics& found) {
    std::map<const Type*, Item> firsts;
    for (const Item& item : items_of(emitter, "behaviours", kBehaviours)) {
        if (!is_fade(item) && !is_spin(item)) continue;
        const auto [entry, is_first] = firsts.emplace(item.type, item);
        const Item& first = entry->second;
        if (is_first || !item.is_enabled()) continue;
        // Two equal spins add up, as they read.
        if (is_spin(item) && have_same(item, first, {"x", "y", "z"})) continue;
        found.push_back(
            diagnose(codes::kNoEffect,
                     fmt::format("an earlier {} overwrites the values of this one{}", item.type->name,
                                 first.is_enabled() ? "" : ", even though it is disabled"),
                     fix_for_repeat(item, first), item.pointer));
    }
}

}  // namespace nebula::classic

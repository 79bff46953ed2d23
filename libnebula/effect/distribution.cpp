#include "libnebula/effect/distribution.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace nebula {

using namespace contracts;

Distribution::Distribution(const Fields& of, std::string_view field,
                           std::initializer_list<const Type*> allowed)
    : owner(of), name(field), bare(of.is_set(field) ? of.raw(field) : nullptr), pointer(of.pointer(field)) {
    if (find_member(bare, "type") == nullptr) return;
    bare = nullptr;
    const Type* named =
        owner.object(name, kTyped).type("type", allowed, fmt::format("distribution for {}", name));
    if (named == nullptr) return;
    fields.emplace(owner.object(name, *named));
    if (named != &kConstant) return;
    bare = fields->raw("value");
    pointer = fields->pointer("value");
}

void Distribution::refuse(std::string_view expected) const {
    Diagnostic refusal = wrong_type(*bare, name, expected, pointer);
    if (bare->is_object() && !fields) refusal.fix = "a distribution needs its \"type\"";
    owner.found().push_back(std::move(refusal));
}

Range read_range(const Fields& owner, std::string_view name) {
    const Distribution value(owner, name, {&kConstant, &kRange});
    if (value.is(kRange)) return value.range("min", "max");
    if (value.bare != nullptr && value.bare->is_number()) return {*value.bare, *value.bare};
    if (value.bare != nullptr) value.refuse("a number or a Range");
    return {owner.fallback(name), owner.fallback(name)};
}

}  // namespace nebula

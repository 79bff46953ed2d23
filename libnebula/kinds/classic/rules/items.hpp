// An emitter's initializers and behaviours as they are written, for rules that compare one with another.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libnebula/kinds/parts.hpp"

namespace nebula::classic {

struct Item {
    const contracts::Type* type;
    const Json* properties;
    std::string pointer;  // of the item, and not of its properties

    const Json* member(std::string_view name) const { return find_member(properties, name); }
    // Null when it is absent.
    Json value(std::string_view name) const;
    bool is_enabled() const;
    bool has_texture() const { return is_truthy(member("texture")); }
};

// Those of the emitter's `list` that have one of these types, and properties.
std::vector<Item> items_of(const Part& emitter, std::string_view list,
                           std::span<const contracts::Type* const> types);

// The enabled initializers that give a particle its body. The first wins.
std::vector<Item> bodies_of(const Part& emitter);

}  // namespace nebula::classic

// Every object of an effect's JSON with the type that the contracts give it, however broken the effect is.
// Rules and repairs that are about the text work from this.
#pragma once

#include <string>
#include <vector>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/json.hpp"

namespace nebula {

struct Part {
    enum class Role { object, initializer, behaviour, zone, module, distribution };

    const contracts::Type* type;
    Role role;
    Json* json;  // an object, or for a zone perhaps a list
    std::string pointer;
    std::size_t depth;  // of its emitter; 0 at the top level
    bool is_enabled = true;
    bool is_overwritten = false;  // by an initializer before it, which runs after it

    Json* member(std::string_view name) const { return find_member(json, name); }
    // Null for a key that the type does not have.
    const contracts::Field* field(std::string_view name) const;
    // The unknown key that seems to be meant for this field; empty when there is none.
    std::string misspelling_of(std::string_view name) const;
};

// In file order, with an object before those inside it. Changing a list or adding a key spoils the parts
// inside it.
std::vector<Part> list_parts(Json& effect);

// For rules, which only read the parts.
inline std::vector<Part> list_parts(const Json& effect) {
    return list_parts(const_cast<Json&>(effect));
}

// What the editor keeps for itself, and what points an editor at the schema.
bool is_bookkeeping(std::string_view key);

// The keys of a zone's values, in the order in which three-nebula passes them.
std::vector<std::string> zone_keys(const Json& values, bool has_type_key);

// The fields that so many values of a zone stand for.
std::span<const contracts::Field> zone_fields(const contracts::Type& zone, std::size_t values);

}  // namespace nebula

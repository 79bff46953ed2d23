// Tells which field an unknown key was meant to be. A wrong guess would be advice that breaks the effect.
#pragma once

#include <string>
#include <string_view>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/json.hpp"

namespace nebula {

// The field that `object` lacks and that `key` seems meant for. It is empty when there is none, when `key` is
// a field itself, and when the two name different axes, as "az" and "ax" do.
std::string_view field_meant(std::string_view key, const Json& object, const contracts::Type& type);

// The key of `object` that seems meant for this field; empty when there is none.
std::string misspelling_in(const Json& object, const contracts::Type& type, std::string_view field);

}  // namespace nebula

// The config's "variants" and "move".
#pragma once

#include "libnebula/core/json.hpp"
#include "nebula/variant.hpp"

namespace nebula::config_values {

std::vector<Variant> variants_of(const Json& json);
Move move_of(const Json& json);

}  // namespace nebula::config_values

#pragma once

#include "libnebula/core/json.hpp"
#include "nebula/config.hpp"

namespace nebula::config_values {

// The value of "credits". Throws bad-config for one that is wrong.
void read_credits(const Json& json, const ConfigOptions& options, Config& config);

}  // namespace nebula::config_values

// Reads a config's settings for pictures. Their ranges are those of the flags that have the same names.
#pragma once

#include "libnebula/core/json.hpp"
#include "nebula/config.hpp"

namespace nebula::config_values {

Config::View view_of(const Json& json);
Config::Span span_of(const Json& json);
Size size_of(const Json& json);
Look look_of(const Json& json);
Direction direction_of(const Json& json);

}  // namespace nebula::config_values

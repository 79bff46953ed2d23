#pragma once

#include <filesystem>

#include "nebula/config.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// The nearest nebula.config.json in `folder` or above it; the defaults when there is none. Throws when it is
// wrong.
Config find_config(const std::filesystem::path& folder, const Limits& limits);

}  // namespace nebula

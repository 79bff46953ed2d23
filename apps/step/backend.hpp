// Which back end ran, and why, as text and as JSON.
#pragma once

#include <string>

#include <nebula/gpu.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

std::string describe(const gpu::Choice& choice);

Json to_json(const gpu::Choice& choice);

}  // namespace nebula::cli

#pragma once

#include <filesystem>

#include "libhost/effects/open_effect.hpp"
#include "libnebula/core/json.hpp"

namespace nebula {

// Makes `camera` the camera of this one effect, in its config, whose other text stays as it is. With no
// config it starts one: in the working folder if the effect is below that, and otherwise beside the effect.
// Returns the file. Throws, and changes nothing, for a camera or a config that is wrong.
std::filesystem::path save_camera(const std::filesystem::path& effect, const Json& camera,
                                  const OpenOptions& options);

}  // namespace nebula

// What was drawn, as text and as JSON.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nebula/bake.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

// Such as "64 frames of 256x256 at 30 fps, from 3.06 s".
std::string describe_frames(const Baked& baked);
std::vector<std::string> describe(const Baked& baked, const std::vector<std::filesystem::path>& outputs);

Json to_json(const Baked& baked);

}  // namespace nebula::cli

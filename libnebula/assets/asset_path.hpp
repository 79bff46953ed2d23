// Assets that an effect names by a path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/asset.hpp"

namespace nebula {

// The relative names of the files that `path` may mean, the likeliest first.
std::vector<std::string> file_names_for(std::string_view path);

// One spelling for ./img/dot.png, /img/dot.png and img\dot.png.
std::filesystem::path plain_path(std::string name);

// A path gives only an image or a sound, so that a stranger's effect cannot take any other file with it.
std::optional<Asset> only_media(std::string_view path, std::optional<Asset> file);

}  // namespace nebula

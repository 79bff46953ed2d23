// What was drawn, as text and as JSON.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nebula/bake.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

std::vector<std::string> describe(const Baked& baked, const std::vector<std::filesystem::path>& outputs);

Json to_json(const Baked& baked);

}  // namespace nebula::cli

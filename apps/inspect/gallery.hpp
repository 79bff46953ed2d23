#pragma once

#include <span>

#include "apps/inspect/inspection.hpp"

namespace nebula::cli {

// One HTML page that needs no other file and runs no script.
std::string write_gallery(std::span<const Inspection> effects, const std::vector<std::string>& sharing,
                          double dt);

}  // namespace nebula::cli

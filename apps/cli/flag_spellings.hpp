#pragma once

#include <string>
#include <string_view>

namespace nebula::cli {

// The flag or the command that stands for an option that a library names. Empty when there is none.
std::string flag_for(std::string_view option);

}  // namespace nebula::cli

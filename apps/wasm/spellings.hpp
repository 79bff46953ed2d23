// What messages call an option, for each of the two things that JavaScript calls. Where JavaScript has no
// such option, they name the command that has.
#pragma once

#include <string>
#include <string_view>

namespace nebula::wasm {

std::string function_option_for(std::string_view option);
std::string plugin_option_for(std::string_view option);

}  // namespace nebula::wasm

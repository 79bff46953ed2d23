// A message that tells the user what to change names an option. A C++ user knows it by its name in the API,
// and a user of the tools by its flag, which only the command line knows.
#pragma once

#include <string>
#include <string_view>

namespace nebula {

// How to write an option, or a function of the API, in a message. Give `name` as a literal, and add its
// spelling to apps/cli/flag_spellings.cpp.
std::string option_name(std::string_view name);

// Returns an empty string for a name that it has no other spelling for.
using OptionSpeller = std::string (*)(std::string_view name);

// Sets the spelling for the whole program; null restores the API's names. An option is spelled as its message
// is made, so no finished message is ever searched, and text that a message quotes is never taken for an
// option.
void spell_options_with(OptionSpeller speller);

}  // namespace nebula

// Files that people give in place of an image or a sound, told by their first bytes so that a message can
// name them.
#pragma once

#include <string_view>

#include "libnebula/contracts/generated/codes.hpp"

namespace nebula {

// Throws, with what to do about it, when the bytes are one of those. `subject` names the file in the message.
void refuse_other_file(std::string_view bytes, const Code& code, std::string_view subject);

}  // namespace nebula

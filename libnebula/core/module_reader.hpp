// Reads the statements of a data module: imports, types, constants and one export. Any other statement could
// change the value when it runs, so it is refused.
#pragma once

#include <string_view>

#include "libnebula/core/literal_parser.hpp"

namespace nebula {

bool starts_module(Scanner& scanner);

// The value that the module exports. `wanted` is as for parse_literal().
Json read_module(Scanner& scanner, const Limits& limits, Offsets* wanted);

// Whether a bundler turns an import of this path into the address of an image or a sound.
bool is_media_import(std::string_view path);

}  // namespace nebula

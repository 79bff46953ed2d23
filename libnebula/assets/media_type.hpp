#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nebula/asset.hpp"

namespace nebula {

// In `pattern`, '?' stands for any byte.
bool starts_like(std::string_view bytes, std::string_view pattern);

// The type of an image or a sound, told from its first bytes.
std::optional<std::string_view> sniff_media_type(std::string_view bytes);

// From the bytes; from the declared type only where they do not tell.
std::string media_type_of(const Asset& asset);

// With no dot; "bin" for an unknown type.
std::string_view extension_for(std::string_view media_type);

}  // namespace nebula

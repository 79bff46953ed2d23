#pragma once

#include <filesystem>
#include <string>

namespace nebula::cli {

// UTF-8 `text` as `file` is saved: with its byte order mark, and in UTF-16 if it is in that.
std::string in_encoding_of(const std::filesystem::path& file, std::string text);

}  // namespace nebula::cli

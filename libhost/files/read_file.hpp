// The one reader of files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "libnebula/contracts/generated/contracts.hpp"
#include "libnebula/core/file_content.hpp"

namespace nebula {

// "-" is standard input. Throws when the file cannot be read or is past `limit`.
std::string read_file(const std::filesystem::path& path, const contracts::Limit& limit, const Limits& limits);

// The same, but a large file is mapped instead of copied.
FileContent map_file(const std::filesystem::path& path, const contracts::Limit& limit, const Limits& limits);

// Up to `size` bytes from the start of a file, to tell what it is. Empty when it cannot be read.
std::string read_start(const std::filesystem::path& path, std::size_t size);

// The first line of a file, without its end. Nothing when the file is empty or cannot be read.
std::optional<std::string> read_first_line(const std::filesystem::path& path);

}  // namespace nebula

// Questions about a path.
#pragma once

#include <filesystem>
#include <string>

namespace nebula {

// Standard output, a device or a pipe: nothing can lie beside it.
bool is_stream(const std::filesystem::path& path);

// The folder that holds `path`; "." for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& path);

// The same for any two spellings of one file, whether or not it exists.
std::filesystem::path identity_of(const std::filesystem::path& path);

// Whether a pattern with a shell's wildcards matches any file.
bool matches_any_file(const std::string& pattern);

}  // namespace nebula

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace nebula {

// The bytes that `blob` stands for, if it is a Git LFS pointer and they are on this machine: in the file of
// the work tree, or in the repository's store. Nothing is downloaded.
std::optional<std::string> find_lfs_content(std::string_view blob, const std::filesystem::path& work_file,
                                            const std::filesystem::path& git_folder);

}  // namespace nebula

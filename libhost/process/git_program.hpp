// Runs git, with no shell, and keeps what it prints.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libhost/files/temporaries.hpp"
#include "libnebula/core/file_content.hpp"

namespace nebula {

struct GitResult {
    bool has_succeeded;
    FileContent output;
    std::string complaint;  // the first line of its standard error

    std::string first_line() const;
};

// Git's streams are files in a private folder, which cannot fill up and block as a pipe can.
class GitProgram {
public:
    GitProgram();

    const std::filesystem::path& scratch_folder() const { return scratch_->path(); }

    // Throws when git does not start.
    GitResult run(const std::filesystem::path& folder, std::vector<std::string> words,
                  std::string_view input = {});

private:
    std::optional<Temporary> scratch_;
};

}  // namespace nebula

#include "libhost/files/paths.hpp"

#include <glob.h>

namespace nebula {

namespace fs = std::filesystem;

bool is_stream(const fs::path& path) {
    std::error_code error;
    return path == "-" || fs::is_other(path, error);
}

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) real = fs::absolute(path).lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

bool matches_any_file(const std::string& pattern) {
    glob_t matches{};
    const bool has_match = ::glob(pattern.c_str(), 0, nullptr, &matches) == 0;
    ::globfree(&matches);
    return has_match;
}

}  // namespace nebula

// On Windows a path keeps its drive as one of its folders, as in C:/effects, or /C:/effects once it is made
// absolute. A share's drive is "UNC:".
#include <glob.h>

#include <algorithm>
#include <cctype>

#include "libhost/files/paths.hpp"
#include "libhost/node/host.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShareDrive = "UNC:";

bool is_drive(std::string_view name) {
    const bool is_letter = name.size() == 2 && std::isalpha(static_cast<unsigned char>(name[0])) != 0;
    return (is_letter && name[1] == ':') || name == kShareDrive;
}

}  // namespace

fs::path typed_path(std::string_view text) {
    if (host_is_windows() == 0) return text;
    std::string path(text);
    std::replace(path.begin(), path.end(), '\\', '/');
    // The prefix that lifts the limit on a path's length, which Node.js adds by itself.
    if (path.starts_with("//?/UNC/")) path.erase(1, 6);
    if (path.starts_with("//?/")) path.erase(0, 4);
    return path.starts_with("//") ? path.replace(0, 1, kShareDrive) : path;
}

// Neither cmd.exe nor PowerShell expands a wildcard, and no name on Windows holds one.
std::vector<fs::path> typed_inputs(const fs::path& path) {
    if (host_is_windows() == 0 || path.native().find_first_of("*?") == std::string::npos) return {path};
    std::string pattern;
    for (const char c : path.native()) pattern += c == '[' ? "[[]" : std::string(1, c);
    glob_t matches{};
    std::vector<fs::path> paths{path};
    if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0)
        paths.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    ::globfree(&matches);
    return paths;
}

std::string system_spelling(const fs::path& path) {
    if (host_is_windows() == 0) return path.string();
    fs::path spelled;
    for (const fs::path& part : path) spelled = is_drive(part.native()) ? part : spelled / part;
    std::string text = spelled.string();
    if (text.starts_with(kShareDrive)) return text.replace(0, kShareDrive.size(), "/");
    return is_drive(text) ? text + '/' : text;
}

bool may_name_drive(std::string_view name) {
    return host_is_windows() != 0 && (name.find(':') != std::string_view::npos || name.starts_with('\\'));
}

}  // namespace nebula

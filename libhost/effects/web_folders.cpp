#include "libhost/effects/web_folders.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "libhost/files/paths.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 2> kWebRootNames = {"public", "static"};
constexpr std::array<std::string_view, 5> kBuildNames = {"dist", "build", "out", "coverage",
                                                         "storybook-static"};
// The last three are those of Next, of SvelteKit, and of a build with a server beside it.
constexpr std::array<std::string_view, 4> kSiteSigns = {"index.html", "_next", "_app", "client/index.html"};

template <typename Names>
bool is_named(const fs::path& folder, const Names& names) {
    return std::find(names.begin(), names.end(), folder.filename().string()) != names.end();
}

bool is_package(const fs::path& folder) {
    return is_plain_file(folder / "package.json");
}

}  // namespace

bool has_build_name(const fs::path& folder) {
    return is_named(folder, kBuildNames);
}

bool is_build_folder(const fs::path& folder) {
    return has_build_name(folder) && is_package(folder_of(folder));
}

bool holds_built_site(const fs::path& folder) {
    return std::any_of(kSiteSigns.begin(), kSiteSigns.end(),
                       [&](std::string_view sign) { return is_present(folder / sign); });
}

WebFolders find_web_folders(const fs::path& folder) {
    WebFolders found;
    for (fs::path at = folder; at.has_relative_path() && found.package.empty(); at = at.parent_path()) {
        if (is_package(at)) found.package = at;
        if (is_named(at, kWebRootNames) || is_build_folder(at)) found.holding_roots.push_back(at);
    }
    std::reverse(found.holding_roots.begin(), found.holding_roots.end());
    if (found.package.empty() || !found.holding_roots.empty()) return found;
    for (const std::string_view name : kWebRootNames) {
        const fs::path root = found.package / name;
        // It can come with a stranger's effect, so a link to somewhere else does not count.
        if (is_folder(root) && identity_of(root) == root) found.other_roots.push_back(root);
    }
    return found;
}

}  // namespace nebula

#include "libhost/effects/near_names.hpp"

#include <algorithm>
#include <array>

#include "libhost/files/paths.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {

std::optional<std::string> find_near_name(const std::filesystem::path& folder, const std::string& name) {
    std::filesystem::path found;
    for (const std::filesystem::path& part : std::filesystem::path(name)) {
        if (is_present(folder / found / part)) {
            found /= part;
            continue;
        }
        const std::vector<std::string> names = names_in(folder / found, "");
        const std::string folded = fold_name(part.string());
        const auto near = std::find_if(names.begin(), names.end(),
                                       [&](const std::string& other) { return fold_name(other) == folded; });
        if (near == names.end()) return std::nullopt;
        found /= *near;
    }
    return found == name ? std::nullopt : std::optional(found.generic_string());
}

bool is_on_own_drive(std::string_view path) {
    constexpr std::array<std::string_view, 6> kStarts = {"file:",  "/Users/", "/Volumes/",
                                                         "/home/", "~/",      "\\\\"};
    const bool has_drive =
        path.size() > 2 && is_letter(path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return has_drive || std::any_of(kStarts.begin(), kStarts.end(),
                                    [&](std::string_view start) { return path.starts_with(start); });
}

}  // namespace nebula

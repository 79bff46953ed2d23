#include "libnebula/assets/asset_path.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/assets/other_files.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {

// A path was written for a browser, which drops the query and decodes escapes. It is tried as written too.
std::vector<std::string> file_names_for(std::string_view path) {
    std::vector<std::string> names{percent_decode(path.substr(0, path.find_first_of("?#"))),
                                   std::string(path)};
    for (std::string& name : names) {
        std::replace(name.begin(), name.end(), '\\', '/');
        name.erase(0, name.find_first_not_of('/'));
    }
    std::erase_if(names, [](const std::string& name) { return name.find('\0') != std::string::npos; });
    return names;
}

std::filesystem::path plain_path(std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    return std::filesystem::path(name).relative_path().lexically_normal();
}

std::optional<Asset> only_media(std::string_view path, std::optional<Asset> file) {
    if (!file || sniff_media_type(file->bytes())) return file;
    const std::string subject = fmt::format("\"{}\"", clip(path, 100));
    refuse_other_file(file->bytes(), codes::kAssetNotMedia, subject);
    fail(codes::kAssetNotMedia, subject + " is neither an image nor a sound");
}

}  // namespace nebula

#include "libhost/process/git_lfs.hpp"

#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "nebula/asset.hpp"

namespace nebula {

std::optional<std::string> find_lfs_content(std::string_view blob, const std::filesystem::path& work_file,
                                            const std::filesystem::path& git_folder) {
    constexpr std::string_view kOidKey = "\noid ";
    if (!blob.starts_with(kLfsPointerStart) || blob.find(kOidKey) == std::string_view::npos)
        return std::nullopt;
    blob.remove_prefix(blob.find(kOidKey) + kOidKey.size());
    const std::optional<AssetRef> ref = AssetRef::parse(blob.substr(0, blob.find_first_of("\r\n")));
    if (!ref) return std::nullopt;
    const std::string hex = ref->hex();
    const std::filesystem::path stored =
        git_folder / "lfs/objects" / hex.substr(0, 2) / hex.substr(2, 2) / hex;
    for (const std::filesystem::path& file : {stored, work_file}) {
        if (!is_plain_file(file)) continue;
        std::string bytes = read_file(file, contracts::kBundleBytesLimit, {});
        if (AssetRef::of(bytes) == *ref) return bytes;
    }
    return std::nullopt;
}

}  // namespace nebula

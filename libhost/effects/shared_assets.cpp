#include "libhost/effects/shared_assets.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "libbundle/manifest.hpp"
#include "libhost/files/paths.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// Has the refs of some folders, and none of their paths.
class RefsInFolders : public AssetResolver {
public:
    explicit RefsInFolders(std::vector<DirectoryResolver> folders) : folders_(std::move(folders)) {}

    bool has(const AssetRef& ref) const override { return holder_of(ref) != folders_.end(); }

protected:
    std::optional<Asset> find(const AssetRef& ref) const override {
        const auto holder = holder_of(ref);
        return holder != folders_.end() ? holder->resolve(ref) : std::nullopt;
    }

private:
    std::vector<DirectoryResolver>::const_iterator holder_of(const AssetRef& ref) const {
        return std::find_if(folders_.begin(), folders_.end(),
                            [&](const DirectoryResolver& folder) { return folder.has(ref); });
    }

    std::vector<DirectoryResolver> folders_;
};

// The nearest first. They are relative when `effect` is, so that a depfile names them as the build does.
std::vector<fs::path> asset_folders_above(const fs::path& effect) {
    std::vector<fs::path> found;
    for (fs::path folder = identity_of(effect).parent_path(); folder.has_relative_path();) {
        folder = folder.parent_path();
        const fs::path assets = folder / "assets";
        if (!is_folder(assets)) continue;
        found.push_back(effect.is_relative() ? assets.lexically_proximate(fs::current_path()) : assets);
    }
    return found;
}

}  // namespace

std::shared_ptr<const AssetResolver> with_shared_assets(
    std::shared_ptr<const AssetResolver> own, const fs::path& effect, const Limits& limits,
    const std::function<void(const fs::path&)>& observer) {
    if (effect.filename() != kSystemName) return own;
    std::vector<DirectoryResolver> folders;
    for (const fs::path& folder : asset_folders_above(effect))
        folders.emplace_back(folder, std::vector<fs::path>(), limits).observe_reads(observer);
    return std::make_shared<ChainResolver>(std::vector<std::shared_ptr<const AssetResolver>>{
        std::move(own), std::make_shared<RefsInFolders>(std::move(folders))});
}

}  // namespace nebula

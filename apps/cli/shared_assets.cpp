#include "apps/cli/shared_assets.hpp"

namespace nebula::cli {

void SharedAssets::write(std::span<const ExportedFile> assets, OutputFiles& files) {
    const std::lock_guard lock(mutex_);
    for (const ExportedFile& asset : assets) {
        if (!written_.contains(asset.name)) files.add_inside(folder_, asset.name, asset.content.bytes());
    }
    files.commit();
    for (const ExportedFile& asset : assets) written_.insert(asset.name);
}

}  // namespace nebula::cli

#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "nebula/resolver.hpp"

namespace nebula {

// Adds to `own` the assets that the exports of a whole folder share. Each such export is a system.json, and
// their assets/ lies in a folder above it. Only refs are looked for there, since a hash cannot name a file
// that the effect's author did not already have. `observer` is told of each file that is read.
std::shared_ptr<const AssetResolver> with_shared_assets(
    std::shared_ptr<const AssetResolver> own, const std::filesystem::path& effect, const Limits& limits,
    const std::function<void(const std::filesystem::path&)>& observer);

}  // namespace nebula

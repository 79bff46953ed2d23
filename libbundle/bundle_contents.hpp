// The checks that a bundle must pass, whether its files are in a zip archive or in a folder.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libnebula/contracts/generated/contracts.hpp"
#include "nebula/asset.hpp"

namespace nebula {

// Reads a file of the bundle, and throws when it is past the limit. Returns nothing when it is absent.
using ReadEntry = std::function<std::optional<std::string>(const std::string& name, const contracts::Limit&)>;

struct BundleContents {
    std::string manifest_text;
    Asset system;
    std::vector<Asset> assets;
};

// Reads the manifest and all that it lists. Throws when a file is missing or has changed.
BundleContents read_bundle_contents(const ReadEntry& read, const Limits& limits);

}  // namespace nebula

#include "libbundle/bundle_contents.hpp"

#include <fmt/core.h>

#include "libbundle/manifest.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"

namespace nebula {
namespace {

std::string read_required(const ReadEntry& read, std::string_view name) {
    std::optional<std::string> bytes = read(std::string(name), contracts::kDocumentBytesLimit);
    if (!bytes)
        fail(codes::kNotABundle, fmt::format("this is not a whole Nebula bundle: {} is missing", name));
    return std::move(*bytes);
}

void check_hash(const Asset& asset, const AssetRef& expected, std::string_view name, std::string fix) {
    if (asset.ref() == expected) return;
    refuse_lfs_pointer(asset.bytes(), codes::kHashMismatch, std::string(name));
    fail(codes::kHashMismatch,
         fmt::format("{} has changed: its hash is {}, and the manifest says {}", name, asset.ref().hex(),
                     expected.hex()),
         std::move(fix));
}

Asset read_asset(const ReadEntry& read, const Manifest::Item& item) {
    const std::string name = asset_entry_name(item.ref);
    std::optional<std::string> bytes = read(name, contracts::kAssetBytesLimit);
    if (!bytes) fail(codes::kBundleMissingAsset, name + " is listed in the manifest, but is missing");
    Asset asset(std::move(*bytes), item.mime);
    check_hash(asset, item.ref, name, "get the bundle again, or pack the effect again");
    if (asset.bytes().size() != item.bytes) {
        fail(codes::kBundleDamaged, fmt::format("{} has a length of {} bytes, and the manifest says {}", name,
                                                asset.bytes().size(), item.bytes));
    }
    return asset;
}

}  // namespace

BundleContents read_bundle_contents(const ReadEntry& read, const Limits& limits) {
    std::string manifest_text = read_required(read, kManifestName);
    const Manifest manifest = parse_manifest(manifest_text, limits);
    BundleContents contents{std::move(manifest_text), Asset(read_required(read, kSystemName)), {}};
    check_hash(contents.system, manifest.system_ref, kSystemName,
               "if you edited it on purpose, give the unpacked system.json itself to " +
                   option_name("read_document()"));
    for (const Manifest::Item& item : manifest.assets) contents.assets.push_back(read_asset(read, item));
    return contents;
}

}  // namespace nebula

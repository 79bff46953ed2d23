#include <fmt/core.h>

#include <functional>
#include <set>

#include "libbundle/manifest.hpp"
#include "libbundle/zip_reader.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/file_content.hpp"
#include "libnebula/core/text.hpp"
#include "nebula/bundle.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// Reads a file of the bundle, zipped or not. Returns nothing when it is absent.
using ReadEntry = std::function<std::optional<std::string>(const std::string& name, const contracts::Limit&)>;

struct Contents {
    std::string manifest_text;
    Asset system;
    std::vector<Asset> assets;
};

std::string read_required(const ReadEntry& read, std::string_view name) {
    std::optional<std::string> bytes = read(std::string(name), contracts::kDocumentBytesLimit);
    if (!bytes)
        fail(codes::kNotABundle, fmt::format("this is not a whole Nebula bundle: {} is missing", name));
    return std::move(*bytes);
}

void check_hash(const Asset& asset, const AssetRef& expected, std::string_view name, std::string fix) {
    if (asset.ref() == expected) return;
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

Contents read_contents(const ReadEntry& read, const Limits& limits) {
    std::string manifest_text = read_required(read, kManifestName);
    const Manifest manifest = parse_manifest(manifest_text, limits);
    Contents contents{std::move(manifest_text), Asset(read_required(read, kSystemName)), {}};
    check_hash(contents.system, manifest.system_ref, kSystemName,
               "if you edited it on purpose, give the unpacked system.json itself to " +
                   option_name("read_document()"));
    for (const Manifest::Item& item : manifest.assets) contents.assets.push_back(read_asset(read, item));
    return contents;
}

}  // namespace

BundleResolver::BundleResolver(std::string manifest_text, Asset system, std::vector<Asset> assets)
    : manifest_text_(std::move(manifest_text)), system_(std::move(system)), assets_(std::move(assets)) {
    for (const Asset& asset : assets_) add(asset);
}

BundleResolver BundleResolver::from_zip(std::string_view bytes, const Limits& limits) {
    const ZipReader zip(bytes, limits);
    std::set<std::string> listed;
    Contents contents = read_contents(
        [&](const std::string& name, const contracts::Limit& limit) {
            listed.insert(name);
            return zip.has(name) ? std::optional(zip.read(name, limit)) : std::nullopt;
        },
        limits);
    for (const std::string& name : zip.names()) {
        if (listed.contains(name)) continue;
        fail(codes::kBundleUnlistedEntry,
             fmt::format("the entry \"{}\" is not listed in the manifest", clip(name, 100)),
             "remove it from the archive");
    }
    return {std::move(contents.manifest_text), std::move(contents.system), std::move(contents.assets)};
}

// Other files are allowed here, since unpacking into a folder never deletes what is there.
BundleResolver BundleResolver::from_folder(const fs::path& folder, const Limits& limits) {
    Contents contents = read_contents(
        [&](const std::string& name, const contracts::Limit& limit) -> std::optional<std::string> {
            std::error_code error;
            const fs::path file = folder / name;
            const bool is_nested = fs::path(name).has_parent_path();
            if (fs::is_symlink(file, error) || (is_nested && fs::is_symlink(file.parent_path(), error))) {
                fail(codes::kBundleUnsafeEntry, fmt::format("{} is reached through a link", name));
            }
            if (!fs::is_regular_file(file, error)) return std::nullopt;
            return read_file(file, limit, limits);
        },
        limits);
    return {std::move(contents.manifest_text), std::move(contents.system), std::move(contents.assets)};
}

}  // namespace nebula

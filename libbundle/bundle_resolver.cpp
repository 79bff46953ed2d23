#include <fmt/core.h>

#include <set>

#include "libbundle/bundle_contents.hpp"
#include "libbundle/manifest.hpp"
#include "libbundle/zip_reader.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/kinds/read_source.hpp"
#include "nebula/bundle.hpp"

namespace nebula {

BundleResolver::BundleResolver(std::string manifest_text, Asset system, std::vector<Asset> assets)
    : manifest_text_(std::move(manifest_text)), system_(std::move(system)), assets_(std::move(assets)) {
    for (const Asset& asset : assets_) add(asset);
}

BundleResolver BundleResolver::from_zip(std::string_view bytes, const Limits& limits) {
    const ZipReader zip(bytes, limits);
    std::set<std::string> listed;
    BundleContents contents = read_bundle_contents(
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

Document read_bundle(const BundleResolver& bundle, const DocumentOptions& options) {
    // A bundle that lacks an asset is damaged, however little the caller needs that asset.
    DocumentOptions self_contained = options;
    self_contained.remote = nullptr;
    self_contained.missing_asset = Severity::error;

    const auto system = std::make_shared<const Asset>(bundle.system());
    DocumentState state =
        read_bundled_source(SourceText(FileContent(system, system->bytes())), bundle, self_contained);
    state.note_read_from_bundle();
    state.add_credits(parse_manifest(bundle.manifest_text(), options.limits).credits);
    return document_of(std::move(state));
}

Document read_bundle(std::string_view bytes, const DocumentOptions& options) {
    check_limit(contracts::kBundleBytesLimit, options.limits, bytes.size(), "the bundle");
    return read_bundle(BundleResolver::from_zip(bytes, options.limits), options);
}

}  // namespace nebula

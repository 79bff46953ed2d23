#include "nebula/export.hpp"

#include <fmt/core.h>

#include "libbundle/manifest.hpp"
#include "libbundle/written_refs.hpp"
#include "libbundle/zip_writer.hpp"
#include "libnebula/assets/media_type.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/usage.hpp"
#include "nebula/bundle.hpp"

namespace nebula {
namespace {

std::string manifest_for(const Document& document, const AssetRef& system) {
    Manifest manifest{system, {}, document.credits()};
    for (const auto& [ref, use] : document.assets()) {
        manifest.assets.push_back({ref, media_type_of(use.asset), use.asset.bytes().size()});
    }
    return write_manifest(manifest);
}

std::string name_with_extension(const Asset& asset) {
    return fmt::format("{}.{}", asset_entry_name(asset.ref()), extension_for(media_type_of(asset)));
}

std::vector<ExportedFile> files_with_refs(const Document& document, bool has_manifest) {
    std::vector<ExportedFile> files = asset_files(state_of(document));
    const Asset system(document.json());
    files.push_back({std::string(kSystemName), system});
    if (has_manifest)
        files.push_back({std::string(kManifestName), Asset(manifest_for(document, system.ref()))});
    return files;
}

std::vector<ExportedFile> files_with_urls(const DocumentState& document, const std::string& base_url) {
    const JsonSubstitute urls = refs_as_text(
        document, [&](const Asset& asset) { return url_below(base_url, name_with_extension(asset)); });
    std::vector<ExportedFile> files;
    for (const auto& [ref, use] : document.assets())
        files.push_back({name_with_extension(use.asset), use.asset});
    files.push_back({std::string(kSystemName), Asset(write_json(document.effect(), kCompactJson, urls))});
    return files;
}

// Calls `use` with the pieces of the bundle and their total size. The assets among them are not copies.
void lay_out_bundle(const Document& document,
                    const std::function<void(const std::vector<std::string_view>&, std::uint64_t)>& use) {
    require_all_assets(state_of(document));
    const std::string system = document.json();
    const std::string manifest = manifest_for(document, AssetRef::of(system));

    ZipWriter zip;
    zip.add(kManifestName, manifest);
    zip.add(kSystemName, system);
    for (const auto& [ref, used] : document.assets()) zip.add(asset_entry_name(ref), used.asset.bytes());
    const std::vector<std::string_view>& pieces = zip.finish();

    // What is written must open again under the same limits.
    std::uint64_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    check_limit(contracts::kBundleBytesLimit, document.limits(), size, "the bundle");
    check_limit(contracts::kDocumentBytesLimit, document.limits(), system.size(), kSystemName);
    use(pieces, size);
}

}  // namespace

std::string to_bundle(const Document& document) {
    std::string bytes;
    lay_out_bundle(document, [&](const std::vector<std::string_view>& pieces, std::uint64_t size) {
        reserve_large(bytes, static_cast<std::size_t>(size));
        for (const std::string_view piece : pieces) bytes += piece;
    });
    return bytes;
}

void write_bundle(const Document& document, const ByteSink& sink) {
    require(sink != nullptr, "the output has no sink");
    lay_out_bundle(document, [&](const std::vector<std::string_view>& pieces, std::uint64_t /*size*/) {
        for (const std::string_view piece : pieces) sink(piece);
    });
}

std::string to_embedded(const Document& document) {
    std::string text;
    write_embedded(document, [&](std::string_view piece) { text += piece; });
    return text;
}

Diagnostics write_embedded(const Document& document, const ByteSink& sink) {
    const DocumentState& state = state_of(document);
    require(sink != nullptr, "the output has no sink");
    require_all_assets(state);
    Embedding embedding = state.placing_errors([&] { return plan_embedding(state); });
    stream_json(state.effect(), kReadableJson, embedding.data_uris, sink);
    return std::move(embedding.warnings);
}

std::vector<ExportedFile> to_files(const Document& document, const FilesOptions& options) {
    require_all_assets(state_of(document));
    if (!options.base_url) return files_with_refs(document, options.manifest);
    if (options.manifest)
        fail(codes::kUsage, "a folder with plain URLs is no bundle, and cannot have a manifest");
    const DocumentState& state = state_of(document);
    return state.placing_errors([&] { return files_with_urls(state, *options.base_url); });
}

std::vector<ExportedFile> unpack(const BundleResolver& bundle) {
    std::vector<ExportedFile> files;
    for (const Asset& asset : bundle.assets()) files.push_back({asset_entry_name(asset.ref()), asset});
    files.push_back({std::string(kSystemName), bundle.system()});
    files.push_back({std::string(kManifestName), Asset(bundle.manifest_text())});
    return files;
}

}  // namespace nebula

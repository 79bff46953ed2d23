#include "libbundle/export.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libbundle/manifest.hpp"
#include "libbundle/open.hpp"
#include "libbundle/zip_writer.hpp"
#include "libnebula/assets/media_type.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/asset_sites.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// Replaces each ref whose asset is in hand with text.
void replace_refs(DocumentState& document, const std::function<std::string(const Asset&)>& text_for) {
    for_each_ref(document.effect(), [&](Json& value, const std::string& pointer) {
        const std::optional<AssetRef> ref = AssetRef::parse(*ref_text(value));
        const auto use = ref ? document.assets().find(*ref) : document.assets().end();
        if (use == document.assets().end()) return;
        if (value.size() > 1) {
            throw Error(document.placed(
                {diagnose(codes::kCannotRewrite,
                          "this ref would become text, and the keys beside \"$ref\" would be lost",
                          "move them out of the ref", pointer)}));
        }
        value = text_for(use->second.asset);
    });
}

std::string name_with_extension(const Asset& asset) {
    return fmt::format("{}.{}", asset_entry_name(asset.ref()), extension_for(media_type_of(asset)));
}

std::string manifest_for(const DocumentState& document, std::string_view system) {
    Manifest manifest{AssetRef::of(system), {}};
    for (const auto& [ref, use] : document.assets()) {
        manifest.assets.push_back({ref, media_type_of(use.asset), use.asset.bytes().size()});
    }
    return write_manifest(manifest);
}

}  // namespace

void export_bundle(const DocumentState& document, const fs::path& file, OutputFiles& output) {
    const std::string system = write_json(document.effect(), kCompactJson);
    const std::string manifest_text = manifest_for(document, system);

    ZipWriter zip;
    zip.add(kManifestName, manifest_text);
    zip.add(kSystemName, system);
    for (const auto& [ref, use] : document.assets()) zip.add(asset_entry_name(ref), use.asset.bytes());
    const std::vector<std::string_view>& parts = zip.finish();

    // What is written must open again under the same limits.
    std::uint64_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    check_limit(contracts::kBundleBytesLimit, document.limits(), size, "the bundle");
    check_limit(contracts::kDocumentBytesLimit, document.limits(), system.size(), kSystemName);
    output.add(file, parts);
}

void export_refs(DocumentState& document, const fs::path& folder, const std::optional<std::string>& base_url,
                 OutputFiles& output) {
    const bool holds_bundle = is_unpacked_bundle(folder);
    if (base_url && holds_bundle) {
        fail(codes::kOutputConflict, folder.string() + " is an unpacked bundle, which plain URLs would break",
             "choose another folder with " + option_name("output"));
    }
    if (base_url) {
        replace_refs(document,
                     [&](const Asset& asset) { return url_below(*base_url, name_with_extension(asset)); });
        for (const auto& [ref, use] : document.assets()) {
            output.add_inside(folder, name_with_extension(use.asset), use.asset.bytes());
        }
    } else {
        add_asset_files(document, folder, output);
    }
    const std::string system = write_json(document.effect(), kCompactJson);
    output.add_inside(folder, kSystemName, system);
    if (holds_bundle) output.add_inside(folder, kManifestName, manifest_for(document, system));
}

Diagnostics export_embedded(DocumentState& document, const fs::path& file, OutputFiles& output) {
    Diagnostics warnings = embed_assets(document);
    output.add(file, write_json(document.effect(), kReadableJson));
    return warnings;
}

void unpack_bundle(const BundleResolver& bundle, const fs::path& folder, OutputFiles& output) {
    for (const Asset& asset : bundle.assets())
        output.add_inside(folder, asset_entry_name(asset.ref()), asset.bytes());
    output.add_inside(folder, kSystemName, bundle.system().bytes());
    output.add_inside(folder, kManifestName, bundle.manifest_text());
}

std::string url_below(std::string base_url, const fs::path& relative) {
    if (!base_url.empty() && !base_url.ends_with('/')) base_url += '/';
    for (const char c : relative.string()) {
        const bool is_safe =
            is_letter(c) || is_digit(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
        base_url += is_safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return base_url;
}

Diagnostics embed_assets(DocumentState& document) {
    // Each use is a copy, so a small effect can ask for a huge file.
    std::uint64_t size = 0;
    for (const auto& [ref, use] : document.assets()) size += use.asset.bytes().size() * use.pointers.size();
    check_limit(contracts::kDocumentBytesLimit, document.limits(), size / 3 * 4, "the embedded effect");

    replace_refs(document,
                 [](const Asset& asset) { return to_data_uri(media_type_of(asset), asset.bytes()); });
    if (size <= contracts::kEmbedWarningBytes) return {};
    return {diagnose(
        codes::kEmbedLarge,
        fmt::format("the embedded assets come to {}, which is over {}", byte_size(size),
                    byte_size(contracts::kEmbedWarningBytes)),
        option_name("to_files() with a base_url") + " lets a browser cache them, and is a quarter smaller")};
}

void add_asset_files(const DocumentState& document, const fs::path& folder, OutputFiles& output) {
    for (const auto& [ref, use] : document.assets()) {
        output.add_inside(folder, asset_entry_name(ref), use.asset.bytes());
    }
}

}  // namespace nebula

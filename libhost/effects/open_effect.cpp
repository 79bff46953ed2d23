#include "libhost/effects/open_effect.hpp"

#include <fmt/core.h>

#include "libhost/effects/find_config.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/kinds/read_source.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

OpenedEffect open_bundle(BundleResolver bundle, std::uint64_t input_bytes, const DocumentOptions& options,
                         std::vector<fs::path> sources) {
    Document document = read_bundle(bundle, options);
    return {std::move(document), std::move(bundle), input_bytes, {}, std::move(sources)};
}

OpenedEffect open_folder(const fs::path& folder, const DocumentOptions& options) {
    BundleResolver bundle = BundleResolver::from_folder(folder, options.limits);
    std::uint64_t size = bundle.manifest_text().size() + bundle.system().bytes().size();
    std::vector<fs::path> sources{folder / kManifestName, folder / kSystemName};
    for (const Asset& asset : bundle.assets()) {
        size += asset.bytes().size();
        sources.push_back(folder / asset_entry_name(asset.ref()));
    }
    return open_bundle(std::move(bundle), size, options, std::move(sources));
}

// Which limit applies is known only from the content, so reading goes by the larger.
FileContent read_input(const fs::path& path, const Limits& limits) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    const bool may_be_bundle =
        error || size <= limits.document_bytes || looks_like_bundle(read_start(path, 1));
    const bool by_bundle = may_be_bundle && limits.bundle_bytes > limits.document_bytes;
    return map_file(path, by_bundle ? contracts::kBundleBytesLimit : contracts::kDocumentBytesLimit, limits);
}

OpenedEffect open_any_form(const fs::path& path, const OpenOptions& options) {
    const Limits& limits = options.document.limits;
    std::error_code error;
    if (path != "-" && fs::is_directory(path, error)) return open_folder(path, options.document);

    FileContent content = read_input(path, limits);
    const std::uint64_t size = content.bytes().size();
    if (looks_like_bundle(content.bytes())) {
        return open_bundle(BundleResolver::from_zip(content.bytes(), limits), size, options.document, {path});
    }
    check_limit(contracts::kDocumentBytesLimit, limits, size, "the input");
    std::vector<fs::path> sources{path};
    DirectoryResolver resolver(folder_of(path), options.asset_roots, limits);
    resolver.observe_reads([&](const fs::path& file) { sources.push_back(file); });
    Document document = document_of(read_source(SourceText(std::move(content)), resolver, options.document));
    return {std::move(document), std::nullopt, size, {}, std::move(sources)};
}

// A config is found by its real path. A build that names its inputs relatively knows these files so too.
void add_config_source(const fs::path& config, bool is_relative, std::vector<fs::path>& sources) {
    sources.push_back(config);
    if (!is_relative) return;
    const std::string project = (config.parent_path() / "").string();
    const fs::path here = fs::current_path();
    for (fs::path& source : sources) {
        if (source.string().starts_with(project)) source = source.lexically_proximate(here);
    }
}

}  // namespace

bool is_unpacked_bundle(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_regular_file(folder / kManifestName, error)) return false;
    if (fs::exists(folder / kSystemName, error) && fs::is_empty(folder / kManifestName, error)) return true;
    // A web app has a manifest.json too.
    const std::string start = read_start(folder / kManifestName, 4096);
    return start.find("\"bundleVersion\"") != std::string::npos ||
           start.find("\"sha256:") != std::string::npos;
}

OpenedEffect open_effect(const fs::path& path, const OpenOptions& options) {
    Config config = find_config(folder_of(path), options.document.limits);
    OpenOptions with_config = options;
    with_config.asset_roots.insert(with_config.asset_roots.end(), config.asset_roots.begin(),
                                   config.asset_roots.end());
    OpenedEffect effect = open_any_form(path, with_config);
    if (!config.file.empty()) add_config_source(config.file, path.is_relative(), effect.sources);
    effect.config = std::move(config);
    return effect;
}

void check_not_an_asset(const Document& document, const fs::path& output) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(output, error);
    for (const auto& [ref, use] : document.assets()) {
        if (error || use.asset.bytes().size() != size) continue;
        if (read_file(output, contracts::kAssetBytesLimit, document.limits()) != use.asset.bytes()) continue;
        fail(codes::kOutputConflict,
             fmt::format("the output {} would replace an asset of this effect", output.string()),
             "choose another output");
    }
}

}  // namespace nebula

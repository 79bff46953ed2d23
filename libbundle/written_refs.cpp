#include "libbundle/written_refs.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

#include "libbundle/manifest.hpp"
#include "libnebula/assets/media_type.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/asset_sites.hpp"

namespace nebula {

JsonSubstitute refs_as_text(const DocumentState& document,
                            std::function<std::string(const Asset&)> text_for) {
    std::map<const Json*, const Asset*> found;
    for_each_ref(document.effect(), [&](const Json& value, const std::string& pointer) {
        const std::optional<AssetRef> ref = AssetRef::parse(*ref_text(value));
        const auto use = ref ? document.assets().find(*ref) : document.assets().end();
        if (use == document.assets().end()) return;
        if (value.size() > 1) {
            fail(codes::kCannotRewrite,
                 "this ref would become text, and the keys beside \"$ref\" would be lost",
                 "move them out of the ref", pointer);
        }
        found.emplace(&value, &use->second.asset);
    });
    return [assets = std::move(found),
            to_text = std::move(text_for)](const Json& object) -> std::optional<std::string> {
        const auto entry = assets.find(&object);
        if (entry == assets.end()) return std::nullopt;
        return to_text(*entry->second);
    };
}

Embedding plan_embedding(const DocumentState& document) {
    // Each use is a copy, so a small effect can ask for a huge file.
    std::uint64_t size = 0;
    for (const auto& [ref, use] : document.assets())
        size += std::uint64_t{use.asset.bytes().size()} * use.pointers.size();
    check_limit(contracts::kDocumentBytesLimit, document.limits(), size / 3 * 4, "the embedded effect");

    const auto data_uri = [](const Asset& asset) { return to_data_uri(media_type_of(asset), asset.bytes()); };
    Embedding embedding{refs_as_text(document, data_uri), {}};
    if (size > contracts::kEmbedWarningBytes) {
        embedding.warnings.push_back(
            diagnose(codes::kEmbedLarge,
                     fmt::format("the embedded assets come to {}, which is over {}", byte_size(size),
                                 byte_size(contracts::kEmbedWarningBytes)),
                     option_name("to_files() with a base_url") +
                         " lets a browser cache them, and is a quarter smaller"));
    }
    return embedding;
}

std::vector<ExportedFile> asset_files(const DocumentState& document) {
    std::vector<ExportedFile> files;
    for (const auto& [ref, use] : document.assets()) files.push_back({asset_entry_name(ref), use.asset});
    return files;
}

}  // namespace nebula

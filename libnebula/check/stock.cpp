#include "libnebula/check/stock.hpp"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <utility>

#include "libnebula/check/saved_effect.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/kinds/text_rules.hpp"

namespace nebula {
namespace {

// The first textureRef with no texture beside it that three-nebula could load instead.
std::optional<std::string> find_lone_texture_ref(const DocumentState& document) {
    if (document.source().text().find("textureRef") == std::string_view::npos) return std::nullopt;
    const EffectTree saved = saved_effect(document);
    for (const AssetSite& site : find_asset_sites(saved.effect())) {
        if (site.key == "texture" && is_truthy(find_member(site.holder, site.sibling_key())) &&
            !is_truthy(find_member(site.holder, site.key)))
            return child_pointer(site.holder_pointer, site.sibling_key());
    }
    return std::nullopt;
}

}  // namespace

Diagnostics check_loads_in_stock(const DocumentState& document, bool has_target) {
    // With a target, each of these is reported as what that release rejects or ignores.
    Diagnostics found = has_target ? Diagnostics() : find_extensions(document.effect());
    const auto report = [&](const char* message, std::string pointer) {
        found.push_back(
            diagnose(codes::kNotForStock, message,
                     option_name("to_embedded()") + " writes the textures in a form that it loads",
                     std::move(pointer)));
        if (has_target) found.back().severity = Severity::warning;
    };
    if (document.saved().is_bundle) return found;
    if (document.saved().has_refs) report("stock three-nebula cannot load a texture that is a $ref", {});
    if (std::optional<std::string> pointer = find_lone_texture_ref(document))
        report("no release of stock three-nebula reads textureRef, so it draws no image",
               std::move(*pointer));
    return found;
}

}  // namespace nebula

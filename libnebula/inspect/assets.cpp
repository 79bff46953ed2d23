#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/check/integrity.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "nebula/inspect.hpp"

namespace nebula {

std::vector<AssetSummary> survey_assets(const Document& document, const ImageCache& images) {
    const DocumentState& state = state_of(document);
    check_texture_pixels(state.assets(), state.limits());
    std::vector<AssetSummary> assets;
    for (const auto& [ref, use] : state.assets()) {
        const ImageFacts facts = can_decode_image(use.asset.bytes())
                                     ? state_of(images).facts_of(use.asset, state.limits())
                                     : ImageFacts();
        assets.push_back({ref, media_type_of(use.asset), use.asset.bytes().size(), facts.width, facts.height,
                          use.pointers});
    }
    std::stable_sort(assets.begin(), assets.end(),
                     [](const AssetSummary& a, const AssetSummary& b) { return a.bytes > b.bytes; });
    return assets;
}

// An asset that was found has become a ref to one of the document's. The others stay as they were written.
std::vector<AbsentUse> find_absent_uses(const Document& document) {
    const DocumentState& state = state_of(document);
    std::vector<AbsentUse> uses;
    const auto note = [&](const Json* name, const std::string& pointer) {
        if (name == nullptr || !name->is_string()) return;
        const std::optional<AssetRef> ref = ref_in_name(name->get_ref<const std::string&>());
        if (ref && !state.assets().contains(*ref)) uses.push_back({*ref, pointer});
    };
    for (const AssetSite& site : find_asset_sites(state.effect())) {
        const Json* hash = find_member(find_member(site.holder, site.sibling_key()), "hash");
        note(hash != nullptr ? hash : find_member(site.holder, site.key), site.pointer());
    }
    for_each_ref(state.effect(), [&](const Json& ref, const std::string& pointer) {
        note(find_member(&ref, kRefKey), pointer);
    });
    return uses;
}

}  // namespace nebula

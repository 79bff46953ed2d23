#include "libnebula/check/integrity.hpp"

#include <algorithm>
#include <set>

#include "libnebula/assets/image_decoder.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/document/asset_sites.hpp"

namespace nebula {

Diagnostics ImageChecker::check(Document& document) {
    std::set<std::string> textures;
    for (const AssetSite& site : find_asset_sites(document.effect())) {
        if (site.key == "texture") textures.insert(site.pointer());
    }
    Diagnostics found;
    for (const auto& [ref, use] : document.assets()) {
        const auto as_texture = std::find_if(use.pointers.begin(), use.pointers.end(),
                                             [&](const std::string& at) { return textures.contains(at); });
        const bool is_texture = as_texture != use.pointers.end();
        if (!is_texture && !can_decode_image(use.asset.bytes())) continue;
        for (Diagnostic& diagnostic : verdict_on(use.asset, document.limits())) {
            diagnostic.pointer = is_texture ? *as_texture : use.pointers.front();
            // A browser shows a GIF or an SVG, though we cannot look inside it.
            if (diagnostic.code == codes::kImageUnsupported.name) diagnostic.severity = Severity::info;
            found.push_back(std::move(diagnostic));
        }
    }
    return document.placed(std::move(found));
}

Diagnostics ImageChecker::verdict_on(const Asset& asset, const Limits& limits) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = verdicts_.find(asset.ref()); known != verdicts_.end()) return known->second;
    }
    Diagnostics verdict;
    try {
        decode_image(asset.bytes(), limits);
    } catch (const Error& error) {
        verdict = error.diagnostics();
    }
    const std::lock_guard lock(mutex_);
    return verdicts_.emplace(asset.ref(), std::move(verdict)).first->second;
}

}  // namespace nebula

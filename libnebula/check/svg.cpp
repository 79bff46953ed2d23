#include "libnebula/check/svg.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/check/integrity.hpp"
#include "libnebula/check/saved_effect.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/document/asset_sites.hpp"

namespace nebula {
namespace {

constexpr std::string_view kSvgType = "image/svg+xml";

bool is_svg(const Asset& asset) {
    return sniff_media_type(asset.bytes()) == kSvgType;
}

// Whether the root element has an end tag, or closes itself.
bool is_whole_svg(std::string_view text) {
    const std::size_t tag_end = text.find('>', text.find("<svg"));
    if (tag_end == std::string_view::npos) return false;
    return text[tag_end - 1] == '/' || text.find('>', text.rfind("</svg")) != std::string_view::npos;
}

std::optional<Diagnostic> fault_in_svg(std::string_view text) {
    if (!is_whole_svg(text))
        return diagnose(codes::kImageDamaged, "this SVG is cut off before </svg>", "export the image again");
    if (text.find("http://www.w3.org/2000/svg") != std::string_view::npos) return std::nullopt;
    return diagnose(codes::kImageDamaged, "this SVG names no namespace, so a browser rejects it as an image",
                    "add xmlns=\"http://www.w3.org/2000/svg\" to <svg>");
}

std::optional<Diagnostic> fault_in_uri(std::string uri) {
    const bool has_fragment = uri.find('#') != std::string::npos;
    const std::optional<Asset> asset = take_data_uri(uri);
    if (!asset) return std::nullopt;
    if (is_svg(*asset) && has_fragment && !is_whole_svg(asset->bytes())) {
        return diagnose(codes::kBadDataUri,
                        "a raw # ends a data URI, so this SVG is cut off and a browser rejects it",
                        "write each # as %23");
    }
    const std::optional<std::string_view> type = sniff_media_type(asset->bytes());
    if (!type || !type->starts_with("image/") || is_svg(*asset) == (asset->declared_type() == kSvgType))
        return std::nullopt;
    return diagnose(codes::kBadDataUri,
                    fmt::format("this data URI holds {} under another type, so a browser rejects it", *type),
                    fmt::format("start it with data:{}", *type));
}

// The data URIs of the saved text, by their pointers.
std::map<std::string, std::string> saved_data_uris(const DocumentState& document) {
    std::map<std::string, std::string> uris;
    const EffectTree saved = saved_effect(document);
    for (const AssetSite& site : find_asset_sites(saved.effect())) {
        const Json* value = find_member(site.holder, site.key);
        if (value != nullptr && value->is_string() && is_data_uri(value->get_ref<const std::string&>()))
            uris.emplace(site.pointer(), value->get<std::string>());
    }
    return uris;
}

}  // namespace

Diagnostics check_svg_textures(const DocumentState& document) {
    const auto concerns_svg = [](const AssetUses::value_type& entry) {
        return is_svg(entry.second.asset) || entry.second.asset.declared_type() == kSvgType;
    };
    if (std::none_of(document.assets().begin(), document.assets().end(), concerns_svg)) return {};
    const std::set<std::string> textures = texture_pointers(document.effect());
    const std::map<std::string, std::string> uris = saved_data_uris(document);
    Diagnostics found;
    for (const auto& [ref, use] : document.assets()) {
        for (const std::string& pointer : use.pointers) {
            if (!textures.contains(pointer)) continue;
            const auto uri = uris.find(pointer);
            std::optional<Diagnostic> fault = uri != uris.end() ? fault_in_uri(uri->second) : std::nullopt;
            if (!fault && is_svg(use.asset)) fault = fault_in_svg(use.asset.bytes());
            if (!fault) continue;
            fault->pointer = pointer;
            found.push_back(std::move(*fault));
            break;
        }
    }
    return found;
}

}  // namespace nebula

#include "libnebula/document/asset_collector.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/asset_sites.hpp"

namespace nebula {
namespace {

// These stop every tool: going on would hide damage, or drop an asset that does exist.
bool is_always_fatal(const Diagnostic& diagnostic) {
    return diagnostic.code == codes::kHashMismatch.name || diagnostic.code == codes::kLimitExceeded.name ||
           diagnostic.code == codes::kCannotRead.name;
}

std::string usual_advice(bool is_ref) {
    const std::string roots = option_name("DirectoryResolver's roots");
    if (!is_ref) return "put the file there, or name its folder (for a web app, often public/) with " + roots;
    return fmt::format("put the file there, or name its folder with {} or its server with {}", roots,
                       option_name("remote"));
}

class AssetCollector {
public:
    AssetCollector(const AssetResolver& resolver, const DocumentOptions& options)
        : resolver_(resolver), options_(options) {}

    CollectedAssets collect(Json& effect, std::span<const Asset> pending) && {
        for (const Asset& asset : pending) remember(asset);
        for (const AssetSite& site : find_asset_sites(effect)) read_site(site, site.holder_in(effect));
        for_each_ref(effect, [&](const Json& ref, const std::string& pointer) {
            attempt(pointer, [&] { note_use(fetch(parse_ref(*ref_text(ref))), pointer); });
        });
        return std::move(result_);
    }

private:
    void read_site(const AssetSite& site, Json& holder) {
        is_sound_ = site.key == "src" && site.may_have_sibling;
        const Json* sibling = site.may_have_sibling ? find_member(site.holder, site.sibling_key()) : nullptr;
        Json* value = find_member(&holder, site.key);
        if (sibling != nullptr && !sibling->is_null()) {
            attempt(child_pointer(site.holder_pointer, site.sibling_key()),
                    [&] { adopt(site, holder, from_sibling(*sibling, value)); });
        } else if (value != nullptr && names_something(*value, site)) {
            attempt(site.pointer(), [&] { adopt(site, holder, from_value(*value)); });
        }
    }

    void remember(const Asset& asset) { known_.emplace(asset.ref(), asset); }

    std::string_view noun() const { return is_sound_ ? "sound" : "texture"; }

    // As in the browser, a value that is false in JavaScript means no texture.
    bool names_something(const Json& value, const AssetSite& site) {
        const bool is_empty = value.is_string() && value.get_ref<const std::string&>().empty();
        if (is_empty) {
            result_.diagnostics.push_back(
                diagnose(codes::kTextureEmpty,
                         is_sound_ ? "the sound is empty, so nothing plays"
                                   : "the texture is empty, so no image is drawn",
                         fmt::format("choose {}, or remove this item", is_sound_ ? "a sound" : "an image"),
                         site.pointer()));
        }
        return ref_text(value) == nullptr && !value.is_null() && !is_empty && value != false && value != 0;
    }

    Asset from_value(Json& value) {
        if (!value.is_string()) {
            fail(codes::kBadTexture,
                 fmt::format("{} is not a data URI, a path, a URL or a ref", quote(value)));
        }
        auto& text = value.get_ref<std::string&>();
        return is_data_uri(text) ? from_data_uri(text) : from_name(text);
    }

    Asset from_data_uri(std::string& uri) const {
        std::string copy = options_.keep_assets_as_written ? uri : std::string();
        if (std::optional<Asset> asset = take_data_uri(options_.keep_assets_as_written ? copy : uri))
            return *asset;
        fail(codes::kBadDataUri, "this data URI does not decode: it has no comma, or its base64 is damaged",
             is_sound_ ? "embed the sound again" : "embed the image again");
    }

    Asset from_name(const std::string& name) {
        if (const auto seen = by_name_.find(name); seen != by_name_.end()) return seen->second;
        std::optional<Asset> asset = is_remote(name) ? std::nullopt : resolver_.resolve_path(trim(name));
        const std::optional<AssetRef> ref = ref_in_name(name);
        if (ref && !asset) asset = resolver_.resolve(*ref);
        if (!asset) asset = download(ref, name);
        if (asset) return by_name_.emplace(name, *asset).first->second;
        if (!is_remote(name))
            fail_missing(fmt::format("the {} \"{}\"", noun(), clip(name, 100)), ref.has_value(),
                         resolver_.advice_for(trim(name)));
        fail(codes::kAssetRemote, fmt::format("the {} {} is on the network", noun(), clip(name, 100)),
             fmt::format("pass {} to fetch it, or download it and name the file by its path",
                         option_name("a remote that follows URLs")));
    }

    // textureRef: {hash, mime}. The texture beside it may be the very bytes that it names.
    Asset from_sibling(const Json& sibling, const Json* beside) {
        const Json* hash = find_member(&sibling, "hash");
        if (hash == nullptr || !hash->is_string()) fail(codes::kBadRef, "this ref has no \"hash\" text");
        const auto& text = hash->get_ref<const std::string&>();
        const AssetRef ref = parse_ref(text.starts_with(kRefScheme) ? text : std::string(kRefScheme) + text);
        if (beside != nullptr && beside->is_string() && !known_.contains(ref) && !resolver_.has(ref)) {
            const auto& url = beside->get_ref<const std::string&>();
            std::string written = url;
            const auto asset =
                is_data_uri(written) ? take_data_uri(written) : resolver_.resolve_path(written);
            if (asset) remember(*asset);
            if (const auto fetched = known_.contains(ref) ? std::nullopt : download(ref, url))
                remember(*fetched);
        }
        Asset asset = fetch(ref);
        const Json* mime = find_member(&sibling, "mime");
        if (mime == nullptr || !mime->is_string() || !asset.declared_type().empty()) return asset;
        return Asset(std::string(asset.bytes()), to_lower(mime->get_ref<const std::string&>()));
    }

    void adopt(const AssetSite& site, Json& holder, const Asset& asset) {
        if (options_.keep_assets_as_written) return note_use(asset, site.pointer());
        result_.uses.emplace(asset.ref(), AssetUse{asset, {}});
        set_member(holder, site.key, ref_to_json(asset.ref()));
        if (site.may_have_sibling) holder.erase(site.sibling_key());
        result_.rewrote_effect = true;
    }

    static AssetRef parse_ref(const std::string& text) {
        if (const std::optional<AssetRef> ref = AssetRef::parse(text)) return *ref;
        fail(codes::kBadRef,
             fmt::format("\"{}\" is not sha256: and 64 lower-case hex digits", clip(text, 80)));
    }

    // The user's own servers come before an address that the effect names.
    std::optional<Asset> download(const std::optional<AssetRef>& ref, std::string_view name = {}) {
        const RemoteResolver* remote = options_.remote.get();
        if (remote == nullptr) return std::nullopt;
        std::optional<Asset> asset = ref ? remote->resolve(*ref) : std::nullopt;
        if (!asset && is_remote(name) && remote->follows_urls())
            asset = remote->resolve_url(trim(name), ref, result_.diagnostics);
        if (asset) downloaded_bytes_ += asset->bytes().size();
        check_limit(contracts::kBundleBytesLimit, options_.limits, downloaded_bytes_,
                    "what this effect fetches");
        return asset;
    }

    Asset fetch(const AssetRef& ref) {
        if (const auto use = result_.uses.find(ref); use != result_.uses.end()) return use->second.asset;
        if (const auto asset = known_.find(ref); asset != known_.end()) return asset->second;
        if (std::optional<Asset> asset = resolver_.resolve(ref)) return *asset;
        if (std::optional<Asset> asset = download(ref)) return *asset;
        fail_missing("the asset " + ref.text(), true);
    }

    void note_use(const Asset& asset, const std::string& pointer) {
        result_.uses.emplace(asset.ref(), AssetUse{asset, {}}).first->second.pointers.push_back(pointer);
        check_limit(contracts::kAssetBytesLimit, options_.limits, asset.bytes().size(), "this asset");
        check_limit(contracts::kAssetsLimit, options_.limits, result_.uses.size(), "the effect");
    }

    [[noreturn]] void fail_missing(const std::string& what, bool is_ref, std::string advice = {}) const {
        std::vector<std::string> places = resolver_.places();
        if (is_ref && options_.remote) {
            for (std::string& place : options_.remote->places()) places.push_back(std::move(place));
        }
        fail(codes::kAssetMissing,
             what + " was not found" + (places.empty() ? "" : "; looked in " + join(places, ", ")),
             advice.empty() ? usual_advice(is_ref) : std::move(advice));
    }

    // One bad asset does not hide the next, unless going on is too costly: past a limit, or with a server
    // down.
    void attempt(const std::string& pointer, const std::function<void()>& action) {
        const std::size_t earlier = result_.diagnostics.size();
        try {
            action();
        } catch (const Error& error) {
            Diagnostic diagnostic = error.diagnostics().front();
            diagnostic.pointer = pointer;
            if (diagnostic.code == codes::kLimitExceeded.name || diagnostic.code == codes::kFetchFailed.name)
                throw Error(std::move(diagnostic));
            if (!is_always_fatal(diagnostic)) diagnostic.severity = options_.missing_asset;
            result_.diagnostics.push_back(std::move(diagnostic));
        }
        for (Diagnostic& added : std::span(result_.diagnostics).subspan(earlier)) added.pointer = pointer;
    }

    const AssetResolver& resolver_;
    const DocumentOptions& options_;
    std::map<AssetRef, Asset> known_;
    std::map<std::string, Asset> by_name_;
    std::uint64_t downloaded_bytes_ = 0;
    bool is_sound_ = false;  // the site that is being read
    CollectedAssets result_;
};

}  // namespace

bool is_remote(std::string_view text) {
    const std::string start = to_lower(trim(text).substr(0, 8));
    return start.starts_with("http://") || start.starts_with("https://") || start.starts_with("//");
}

CollectedAssets collect_assets(Json& effect, std::span<const Asset> pending, const AssetResolver& resolver,
                               const DocumentOptions& options) {
    return AssetCollector(resolver, options).collect(effect, pending);
}

}  // namespace nebula

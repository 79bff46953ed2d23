#include "nebula/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/assets/asset_path.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"

namespace nebula {

std::optional<Asset> AssetResolver::resolve(const AssetRef& ref) const {
    std::optional<Asset> asset = find(ref);
    if (asset && asset->ref() != ref) {
        refuse_lfs_pointer(asset->bytes(), codes::kHashMismatch, "the asset " + ref.text());
        fail(codes::kHashMismatch,
             fmt::format("the asset {} has changed: its bytes have the hash {}", ref.text(),
                         asset->ref().hex()),
             "restore the file; to use a new image, name it by its path in the effect");
    }
    return asset;
}

std::optional<Asset> AssetResolver::resolve_path(std::string_view /*path*/) const {
    return std::nullopt;
}

std::optional<Asset> AssetResolver::resolve_atlas(std::string_view path) const {
    return resolve_path(path);
}

void MemoryResolver::add(const Asset& asset) {
    assets_.emplace(asset.ref(), asset);
}

void MemoryResolver::add_file(std::string_view path, const Asset& asset) {
    add(asset);
    files_.insert_or_assign(plain_path(std::string(path)).generic_string(), asset);
}

std::optional<Asset> MemoryResolver::resolve_path(std::string_view path) const {
    return only_media(path, MemoryResolver::resolve_atlas(path));
}

std::optional<Asset> MemoryResolver::resolve_atlas(std::string_view path) const {
    for (const std::string& name : file_names_for(path)) {
        for (const std::string folder : {"", "assets/"}) {
            const auto found = files_.find(plain_path(folder + name).generic_string());
            if (found != files_.end()) return found->second;
        }
    }
    return std::nullopt;
}

bool MemoryResolver::has(const AssetRef& ref) const {
    return assets_.contains(ref);
}

std::optional<Asset> MemoryResolver::find(const AssetRef& ref) const {
    const auto found = assets_.find(ref);
    return found == assets_.end() ? std::nullopt : std::optional(found->second);
}

ChainResolver::ChainResolver(std::vector<std::shared_ptr<const AssetResolver>> resolvers)
    : resolvers_(std::move(resolvers)) {}

bool ChainResolver::has(const AssetRef& ref) const {
    return std::any_of(resolvers_.begin(), resolvers_.end(),
                       [&](const auto& link) { return link->has(ref); });
}

std::optional<Asset> ChainResolver::find(const AssetRef& ref) const {
    for (const auto& link : resolvers_) {
        if (std::optional<Asset> asset = link->resolve(ref)) return asset;
    }
    return std::nullopt;
}

std::optional<Asset> ChainResolver::resolve_path(std::string_view path) const {
    for (const auto& link : resolvers_) {
        if (std::optional<Asset> asset = link->resolve_path(path)) return asset;
    }
    return std::nullopt;
}

std::optional<Asset> ChainResolver::resolve_atlas(std::string_view path) const {
    for (const auto& link : resolvers_) {
        if (std::optional<Asset> file = link->resolve_atlas(path)) return file;
    }
    return std::nullopt;
}

std::string ChainResolver::advice_for(std::string_view path) const {
    for (const auto& link : resolvers_) {
        if (std::string advice = link->advice_for(path); !advice.empty()) return advice;
    }
    return {};
}

std::vector<std::string> ChainResolver::places() const {
    std::vector<std::string> all;
    for (const auto& link : resolvers_) {
        for (std::string& place : link->places()) all.push_back(std::move(place));
    }
    return all;
}

}  // namespace nebula

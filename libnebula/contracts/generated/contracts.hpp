// Generated from contracts.json by scripts/generate-contracts. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include "nebula/limits.hpp"

namespace nebula::contracts {

inline constexpr int kSchemaVersion = 3;
inline constexpr int kBundleVersion = 1;
inline constexpr std::string_view kLempoVersion = "1.2";
inline constexpr std::uint64_t kEmbedWarningBytes = 2000000;

struct Limit {
    std::uint64_t Limits::*value;
    std::string_view option, what, unit;
    std::uint64_t ceiling;  // the most that a tool accepts
};
inline constexpr Limit kDocumentBytesLimit{&Limits::document_bytes, "limits.document_bytes", "the size of a document", "bytes", 9007199254740992};
inline constexpr Limit kNestingLimit{&Limits::nesting, "limits.nesting", "the nesting of a document", "levels", 1000};
inline constexpr Limit kAssetsLimit{&Limits::assets, "limits.assets", "the number of assets in an effect", "assets", 65000};
inline constexpr Limit kAssetBytesLimit{&Limits::asset_bytes, "limits.asset_bytes", "the size of one asset", "bytes", 9007199254740992};
inline constexpr Limit kBundleBytesLimit{&Limits::bundle_bytes, "limits.bundle_bytes", "the unpacked size of a bundle", "bytes", 9007199254740992};
inline constexpr Limit kTextureSizeLimit{&Limits::texture_size, "limits.texture_size", "the side of a texture", "pixels", 16384};
inline constexpr Limit kParticlesLimit{&Limits::particles, "limits.particles", "the number of live particles", "particles", 2000000000};
inline constexpr Limit kTexturePixelsLimit{&Limits::texture_pixels, "limits.texture_pixels", "an effect's decoded textures", "pixels", 9007199254740992};
inline constexpr std::array<Limit, 8> kLimits{{
    kDocumentBytesLimit,
    kNestingLimit,
    kAssetsLimit,
    kAssetBytesLimit,
    kBundleBytesLimit,
    kTextureSizeLimit,
    kParticlesLimit,
    kTexturePixelsLimit,
}};

struct AssetPlace {
    std::string_view scope;  // the effect, any emitter, or an emitter of this kind
    std::string_view path;
};
inline constexpr std::array<AssetPlace, 8> kAssetPlaces{{
    {"emitter", "initializers/*/properties/texture"},
    {"emitter", "renderer/texture"},
    {"emitter", "renderers/*/texture"},
    {"emitter", "renderers/*/src"},
    {"modules", "texture"},
    {"modules", "frames/textures/*/image"},
    {"lempo", "images/*"},
    {"effect", "renderer/texture"},
}};

struct MediaType {
    std::string_view mime, extension;
};
inline constexpr std::array<MediaType, 12> kMediaTypes{{
    {"image/png", "png"},
    {"image/jpeg", "jpg"},
    {"image/gif", "gif"},
    {"image/webp", "webp"},
    {"image/avif", "avif"},
    {"image/bmp", "bmp"},
    {"image/x-icon", "ico"},
    {"image/svg+xml", "svg"},
    {"audio/wav", "wav"},
    {"audio/ogg", "ogg"},
    {"audio/flac", "flac"},
    {"audio/mpeg", "mp3"},
}};

}  // namespace nebula::contracts

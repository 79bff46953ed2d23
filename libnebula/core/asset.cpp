#include "nebula/asset.hpp"

#include "libnebula/core/json.hpp"
#include "libnebula/core/sha256.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {

std::string to_hex(const Hash& hash) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string hex;
    for (const std::uint8_t byte : hash) {
        hex += kDigits[byte >> 4];
        hex += kDigits[byte & 15];
    }
    return hex;
}

AssetRef AssetRef::of(std::string_view bytes) {
    Sha256 sha256;
    sha256.update(bytes);
    AssetRef ref;
    ref.hash_ = sha256.finish();
    return ref;
}

std::optional<AssetRef> AssetRef::parse(std::string_view text) {
    if (!text.starts_with(kRefScheme)) return std::nullopt;
    return from_hex(text.substr(kRefScheme.size()));
}

std::optional<AssetRef> AssetRef::from_hex(std::string_view hex) {
    AssetRef ref;
    if (hex.size() != 2 * ref.hash_.size()) return std::nullopt;
    if (hex.find_first_not_of("0123456789abcdef") != std::string_view::npos) return std::nullopt;
    for (std::size_t i = 0; i < ref.hash_.size(); ++i) {
        ref.hash_[i] = static_cast<std::uint8_t>(hex_value(hex[2 * i]) * 16 + hex_value(hex[2 * i + 1]));
    }
    return ref;
}

std::string AssetRef::hex() const {
    return to_hex(hash_);
}

std::string AssetRef::text() const {
    return std::string(kRefScheme) + hex();
}

Asset::Asset(std::string bytes, std::string declared_type)
    : bytes_(std::make_shared<const std::string>(std::move(bytes))),
      declared_type_(std::move(declared_type)),
      ref_(AssetRef::of(*bytes_)) {}

}  // namespace nebula

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/credit.hpp"
#include "nebula/limits.hpp"

namespace nebula {

inline constexpr std::string_view kManifestName = "manifest.json";
inline constexpr std::string_view kSystemName = "system.json";

// "assets/<hash>"
std::string asset_entry_name(const AssetRef& ref);

struct Manifest {
    struct Item {
        AssetRef ref;
        std::string mime;
        std::uint64_t bytes;
    };

    AssetRef system_ref;
    std::vector<Item> assets;
    Credits credits{};
};

// Throws when the text is malformed, from a newer version, or declares more than the limits allow.
Manifest parse_manifest(std::string text, const Limits& limits);

std::string write_manifest(const Manifest& manifest);

}  // namespace nebula

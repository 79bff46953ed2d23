// Fetched assets, kept between runs:
//   sha256/<hash>         the bytes
//   urls/<hash of URL>    four lines: the hash that the URL last gave, and its three Validators
// An entry appears whole by a rename and is hashed on every read, so processes share a folder with no lock.
// Nothing here fails: an entry that is damaged or cannot be written only costs a download.
#pragma once

#include <filesystem>
#include <optional>

#include "libhost/http/http_client.hpp"
#include "nebula/asset.hpp"

namespace nebula {

class DiskCache {
public:
    struct Copy {
        Asset asset;
        Validators validators;
    };

    // With an empty path it holds nothing.
    DiskCache(std::filesystem::path folder, const Limits& limits)
        : folder_(std::move(folder)), limits_(limits) {}

    std::optional<Asset> find(const AssetRef& ref) const;
    std::optional<Copy> find(const std::string& url) const;

    void store(const Asset& asset) const;
    void store(const std::string& url, const Copy& copy) const;

private:
    std::optional<std::string> read(const std::filesystem::path& name) const;
    void write(const std::filesystem::path& name, std::string_view bytes) const;

    std::filesystem::path folder_;
    Limits limits_;
};

// $NEBULA_CACHE_DIR, $XDG_CACHE_HOME/nebula or ~/.cache/nebula; empty when none of them is set.
std::filesystem::path default_cache_folder();

}  // namespace nebula

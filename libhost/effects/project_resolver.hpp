#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libhost/effects/web_folders.hpp"
#include "libnebula/core/source_text.hpp"
#include "nebula/resolver.hpp"

namespace nebula {

// A DirectoryResolver that also finds a path where a web project would: one that starts with / in the folder
// that is served, and one that a module imports anywhere in the module's package. It serves one reading of
// one effect.
class ProjectResolver : public AssetResolver {
public:
    using Observer = std::function<void(const std::filesystem::path&)>;

    // `text` is what `effect` holds. `observer` is told of each file that is read.
    ProjectResolver(const std::filesystem::path& effect, SourceText text,
                    const std::vector<std::filesystem::path>& roots, const Limits& limits, Observer observer);

    bool has(const AssetRef& ref) const override { return own_.has(ref); }
    std::optional<Asset> resolve_path(std::string_view path) const override;
    std::optional<Asset> resolve_atlas(std::string_view path) const override;
    std::vector<std::string> places() const override;
    std::string advice_for(std::string_view path) const override;

protected:
    std::optional<Asset> find(const AssetRef& ref) const override { return own_.resolve(ref); }

private:
    using Folders = std::vector<std::filesystem::path>;
    using Lookup = std::optional<Asset> (AssetResolver::*)(std::string_view) const;

    std::optional<Asset> resolve_served(std::string_view path, Lookup look_up) const;
    std::optional<Asset> resolve_import(std::string_view path) const;
    std::optional<Asset> resolve_below(const Folders& roots, std::string_view path,
                                       Lookup look_up = &AssetResolver::resolve_path) const;
    std::optional<std::string> near_path(std::string_view path) const;
    bool is_imported(std::string_view path) const;
    const WebFolders& folders() const;
    std::filesystem::path spelled(const std::filesystem::path& real) const;

    std::filesystem::path effect_;
    SourceText text_;
    Folders roots_;
    Limits limits_;
    Observer observer_;
    DirectoryResolver own_;
    // Most effects need neither of these, so each is worked out at its first use.
    mutable std::optional<WebFolders> folders_;
    mutable std::optional<std::set<std::string, std::less<>>> imports_;
    mutable int near_searches_left_ = 20;  // each reads whole folders
};

}  // namespace nebula

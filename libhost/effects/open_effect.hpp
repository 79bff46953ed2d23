// Opens a path, whatever it holds.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "libbundle/manifest.hpp"
#include "libhost/effects/projects.hpp"
#include "nebula/bundle.hpp"
#include "nebula/config.hpp"
#include "nebula/document.hpp"

namespace nebula {

struct OpenOptions {
    DocumentOptions document;
    std::vector<std::filesystem::path> asset_roots;
    Config overrides;              // settings that win over the config's
    bool resolves_target = false;  // without it, a target of "auto" is left as none
    Projects projects;
};

struct OpenedEffect {
    Document document;
    std::optional<BundleResolver> bundle;  // if that is what the input was
    std::uint64_t input_bytes;
    Config config;                               // the final settings of this one effect
    std::vector<std::filesystem::path> sources;  // every local file that was read
};

struct Settings {
    Config config;
    std::vector<std::filesystem::path> sources;  // the files that they were read from
};

// The nearest config, then its sections that match `path`, then the overrides, and then the project's
// packages if the target is "auto". Throws bad-config or target-unresolved.
Settings settings_for(const std::filesystem::path& path, const OpenOptions& options);

bool is_unpacked_bundle(const std::filesystem::path& folder);

// JSON, a data module, a bundle, an unpacked bundle, or "-" for standard input. The content tells which.
OpenedEffect open_effect(const std::filesystem::path& path, const OpenOptions& options);

// Throws when `output` holds one of the effect's assets, which is as much an input as the effect is.
void check_not_an_asset(const Document& document, const std::filesystem::path& output);

}  // namespace nebula

// nebula.config.json: a project's settings for verifying, and the folders that hold its assets.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/diagnostic.hpp"
#include "nebula/draw.hpp"
#include "nebula/target.hpp"

namespace nebula {

struct Config {
    // The most that one effect may use. None is no limit.
    struct Budgets {
        std::optional<double> peak_particles;
        std::optional<double> asset_bytes;
        std::optional<double> texture_size;
        std::optional<double> overdraw;
    };

    std::filesystem::path file;  // where it was read from; empty when there is none
    Budgets budgets;
    std::vector<std::filesystem::path> asset_roots;
    std::optional<std::string> target;                      // a release of three-nebula
    std::map<std::string, std::optional<Severity>> grades;  // by diagnostic code; none mutes it
    std::optional<int> three;                               // a release of three.js; 150 is r150
    std::optional<Look> look;
};

inline Target target_of(const Config& config) {
    return {config.target, config.three};
}

struct ConfigOptions {
    // Turns an entry of "assetRoots" into a folder, or throws Error to refuse it. With none, each is kept as
    // it was written. A config can come with a stranger's effect, so check an entry before you read from it.
    std::function<std::filesystem::path(const std::string& written)> find_asset_root;
};

// Reads a config's text, and touches no file. Throws Error, placed in `text`, at the first thing that is
// wrong.
Config read_config(std::string_view text, const ConfigOptions& options = {});

// For settings that come from elsewhere. Each throws Error, with a suggestion where there is one, unless
// `name` is a diagnostic code, or a release of three-nebula such as 10.0.3.
void check_code_name(const std::string& name);
void check_release_name(const std::string& name);

}  // namespace nebula

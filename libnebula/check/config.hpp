// nebula.config.json: a project's settings for nebula-verify, and its asset roots for every tool.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "nebula/diagnostic.hpp"
#include "nebula/limits.hpp"

namespace nebula {

struct Config {
    struct Budgets {
        std::optional<double> peak_particles, asset_bytes, texture_size, overdraw;
    };

    std::filesystem::path file;  // empty when there is none
    Budgets budgets;
    std::vector<std::filesystem::path> asset_roots;
    std::optional<std::string> target;
    std::map<std::string, std::optional<Severity>> grades;  // by code; none mutes it
};

// The nearest one in `folder` or above it; the defaults when there is none. Throws when it is wrong.
Config find_config(const std::filesystem::path& folder, const Limits& limits);

// Each throws, with a suggestion where there is one.
void check_code_name(const std::string& name);
void check_release_name(const std::string& name);

}  // namespace nebula

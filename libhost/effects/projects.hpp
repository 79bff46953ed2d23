#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "libhost/effects/packages.hpp"
#include "nebula/config.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// Remembers what was learnt of each folder, failures too, so that a batch does not read its config and its
// lock file again for every effect. Copies share what they know, and threads may share one.
class Projects {
public:
    Projects();

    // As identity_of(). The other functions take such a folder.
    const std::filesystem::path& real_folder(const std::filesystem::path& folder) const;

    // As find_config().
    const Config& config_in(const std::filesystem::path& folder, const Limits& limits) const;

    // As find_package_release().
    const PackageRelease& release_in(const std::filesystem::path& folder, std::string_view package,
                                     const Limits& limits) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace nebula

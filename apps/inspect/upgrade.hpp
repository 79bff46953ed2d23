// The second target of a comparison, for seeing what an upgrade would change.
#pragma once

#include "apps/cli/command_line.hpp"

namespace nebula::cli {

struct Upgrade {
    Config settings;  // only its target is set

    bool is_asked() const { return settings.is_target_auto || target_of(settings) != Target(); }
};

void declare_upgrade_flags(CommandLine& command, Upgrade& upgrade);

// What the upgrade does not name stays as it is. For "auto" it reads the packages of the project of `effect`.
Target upgraded(const Target& current, const Upgrade& upgrade, const std::filesystem::path& effect,
                OpenOptions options);

}  // namespace nebula::cli

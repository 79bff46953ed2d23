#include "apps/inspect/upgrade.hpp"

namespace nebula::cli {

void declare_upgrade_flags(CommandLine& command, Upgrade& upgrade) {
    command.option("--to-target", "VERSION|auto", "With --diff: play the new side with this release instead",
                   [&](const std::string& text) { set_target(upgrade.settings, text); });
    command.option("--to-three", "RELEASE", "The same for three.js",
                   [&](const std::string& text) { upgrade.settings.three = read_three_release(text); });
}

Target upgraded(const Target& current, const Upgrade& upgrade, const std::filesystem::path& effect,
                OpenOptions options) {
    Target target = target_of(upgrade.settings);
    if (upgrade.settings.is_target_auto) {
        options.overrides = upgrade.settings;
        target = target_of(settings_for(effect, options).config);
    }
    return {target.three_nebula ? target.three_nebula : current.three_nebula,
            target.three ? target.three : current.three};
}

}  // namespace nebula::cli

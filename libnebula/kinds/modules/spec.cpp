#include "libnebula/kinds/modules/spec.hpp"

#include <algorithm>

namespace nebula::modules {

bool ModulesEmitter::has_custom_module() const {
    const auto is_custom = [](const Spawner& spawner) {
        return std::holds_alternative<Custom<CustomSpawn>>(spawner.timing);
    };
    return std::any_of(spawn.begin(), spawn.end(), is_custom) ||
           std::any_of(incoming.begin(), incoming.end(), is_custom) ||
           std::any_of(update.begin(), update.end(),
                       [](const Update& of) { return rule_of(of) == nullptr; }) ||
           std::any_of(death.begin(), death.end(),
                       [](const Death& of) { return !std::holds_alternative<SpawnOnDeath>(of); });
}

bool ModulesEmitter::can_defer_appearance() const {
    if (has_custom_module()) return false;
    const auto reads_velocity = [](const Update& module) { return rule_of(module)->traits().reads_velocity; };
    const auto leaves_motion = [](const Update& module) {
        return rule_of(module)->traits().changes_only_appearance;
    };
    return std::all_of(std::find_if(update.begin(), update.end(), reads_velocity), update.end(),
                       leaves_motion);
}

bool ModulesEmitter::must_copy_birth_appearance() const {
    const auto multiplies = [](const Update& of) {
        return rule_of(of) != nullptr && rule_of(of)->traits().multiplies;
    };
    return std::any_of(update.begin(), update.end(), multiplies) && !can_defer_appearance();
}

void ModulesEmitter::check(Diagnostics& found) const {
    if (forecast.has_births || !incoming.empty()) return;
    found.push_back(diagnose(codes::kNeverEmits, "this emitter emits nothing: nothing spawns into it",
                             "add a spawn module with a rate or a count, or aim a SpawnOnDeath at it",
                             pointer));
}

}  // namespace nebula::modules

// The parts of reading a modules emitter. Each records what is wrong, and carries on.
#pragma once

#include "libnebula/document/document_state.hpp"
#include "libnebula/effect/modules.hpp"
#include "libnebula/effect/readers.hpp"

namespace nebula::modules {

Range read_range(const Fields& owner, std::string_view name);
Newborn read_newborn(const Fields& spawner);
Curve read_curve(const Fields& owner);
Gradient read_gradient(const Fields& owner);

// Also sets the sprite's texture.
Atlas read_atlas(const Fields& emitter, const AssetUses& assets, SpriteSpec& sprite);

void read_emitter(const Fields& fields, const AssetUses& assets, const ModuleRegistry& registry,
                  EmitterSpec& spec);

// Aims each SpawnOnDeath at its target, and gives each modules emitter its outlook.
void link_emitters(std::vector<EmitterSpec>& emitters, Diagnostics& found);

}  // namespace nebula::modules

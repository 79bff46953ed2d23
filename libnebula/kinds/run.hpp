// Has each emitter of an effect join a run or a scene. The effect must outlive the result, and all pointers
// are within it. The run and the scene imitate the browser that the effect was read for.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "libnebula/kinds/effect_spec.hpp"

namespace nebula {

// Throws for what is sure to happen: a child that freezes the browser, or more particles than the limit
// within the planned steps. What depends on chance is refused at the step where it happens.
void check_plan(const EffectSpec& effect, const SystemOptions& options);

// A run at step 0. With a look it also keeps what of the past shows in that look, and can be drawn. Throws as
// check_plan() does.
Simulation start_run(const EffectSpec& effect, const SystemOptions& options,
                     std::optional<Look> look = std::nullopt, std::vector<Cloned<Tracker>> trackers = {});

// Throws for a texture that does not decode, and for a body that the browser cannot draw.
std::unique_ptr<const Scene> make_scene(const EffectSpec& effect, const AssetUses& assets,
                                        const Limits& limits, Look look);
// The same, with textures from elsewhere.
std::unique_ptr<const Scene> make_scene(const EffectSpec& effect, Textures textures, Look look);
// The same for Look::sprite, with no asset decoded. A program that calls only this links no decoder.
std::unique_ptr<const Scene> make_scene_without_pixels(const EffectSpec& effect, const AssetUses& assets,
                                                       const Limits& limits);

}  // namespace nebula

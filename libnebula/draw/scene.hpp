#pragma once

#include "libnebula/draw/point_painter.hpp"
#include "libnebula/draw/view.hpp"
#include "libnebula/sim/simulation.hpp"
#include "nebula/draw.hpp"

namespace nebula {

// Holds an effect's textures, each decoded once, and turns its particles into sprites.
class Scene {
public:
    // Throws for a texture that does not decode, and for a body that the browser cannot draw.
    Scene(const EffectSpec& effect, const AssetUses& assets, const Limits& limits, Look look = Look::sprite);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    // The simulation must follow sprites. The list refers to this scene and to the effect.
    // Given a node, it adds only that one's. Points depend on the run so far, so a SceneRun adds those.
    void add_sprites(const Simulation& simulation, DrawList& sprites, const Node* only = nullptr) const;

    // Null unless the look is `gpu`.
    const PointPainter* points() const { return points_ ? &*points_ : nullptr; }
    // Of emitters that the look does not show as they were meant.
    const Diagnostics& warnings() const { return warnings_; }

    // Whether every sprite only adds light.
    bool is_additive() const { return is_additive_; }
    // Whether some sprite keeps its size on the screen at any distance.
    bool has_fixed_sizes() const { return has_fixed_sizes_; }
    // Whether every emitter is 2D.
    bool is_flat() const { return is_flat_; }

    // A flat scene is seen with y down and no perspective, and unless the camera says otherwise a unit is a
    // pixel.
    Camera lens(Camera camera, Size picture) const;

private:
    void load(const EmitterSpec& spec);

    Textures textures_;
    std::vector<std::vector<Painter>> painters_;  // for each of a simulation's nodes
    std::optional<PointPainter> points_;
    Diagnostics warnings_;
    bool is_additive_ = true;
    bool has_fixed_sizes_ = false;
    bool is_flat_;
};

}  // namespace nebula

#pragma once

#include <map>

#include "libnebula/document/document.hpp"
#include "libnebula/render/draw_list.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {

// Holds an effect's textures, each decoded once, and turns its particles into sprites.
class Scene {
public:
    // Throws for a texture that does not decode, and for a body that the browser cannot draw.
    Scene(const Effect& effect, const AssetUses& assets, const Limits& limits);

    // The simulation must follow sprites. The list refers to this scene and to the effect.
    void add_sprites(const Simulation& simulation, DrawList& sprites) const;

    // Whether every sprite only adds light.
    bool is_additive() const { return is_additive_; }
    // Whether some sprite keeps its size on the screen at any distance.
    bool has_fixed_sizes() const { return has_fixed_sizes_; }

private:
    void load(const EmitterSpec& spec, const AssetUses& assets, const Limits& limits);

    Texture white_;
    std::map<AssetRef, Texture> textures_;
    bool is_additive_ = true;
    bool has_fixed_sizes_ = false;
};

}  // namespace nebula

// A ribbon or a trail: a band that faces the camera, through a line of points.
#pragma once

#include <optional>
#include <string>

#include "libnebula/core/vector.hpp"
#include "libnebula/effect/material.hpp"
#include "libnebula/effect/values.hpp"
#include "nebula/asset.hpp"

namespace nebula {

// What a trail keeps of each particle, and how it changes from its head, at 0, to its end, at 1.
struct Tail {
    std::size_t samples;
    double interval;  // seconds
    Curve width;
    Gradient tint;                   // each part from 0 to 1
    double least_distance = 0;       // between samples
    double most_seconds = kEndless;  // that a sample lasts
    // Otherwise the particle's scale, colour and alpha do not count.
    bool follows_particle = true;
};

struct StripSpec {
    std::optional<Tail> tail;  // none for a ribbon, whose points are the particles
    double width;
    std::optional<AssetRef> texture;
    std::string pointer;
    Material material;
    bool tiles = false;
};

// A trail behind the emitter itself. It shows only in a bake that moves the emitter.
struct Wake {
    StripSpec strip;
    Vec3 origin;
    bool hides_particles;
};

}  // namespace nebula

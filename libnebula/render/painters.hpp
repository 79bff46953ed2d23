// For each kind of emitter, what turns its particles into things to draw.
#pragma once

#include "libnebula/render/draw_list.hpp"
#include "libnebula/render/textures.hpp"
#include "libnebula/sim/emitter.hpp"

namespace nebula {

// `shared_order` places a material that all the node's sprites share, which was made before any sprite's own.
using Painter = std::function<void(const Node& node, double shared_order, DrawList& list)>;

// Throws for a body that the browser cannot draw.
Painter stock_painter(const EmitterSpec& spec, Textures& textures);

// `down` is where a 2D emitter's y points: 1 in a flat scene, and -1 among 3D emitters.
Painter modules_painter(const EmitterSpec& spec, double down, Textures& textures);
Painter lempo_painter(const EmitterSpec& spec, double down, Textures& textures);

}  // namespace nebula

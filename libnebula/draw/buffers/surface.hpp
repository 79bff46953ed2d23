#pragma once

#include "libnebula/effect/material.hpp"
#include "nebula/buffers.hpp"

namespace nebula {

// A material as a GPU takes it: what a call must set, and what the shader does for each record. The shader
// does as much as it can, so that more materials share a call.
struct Surface {
    DrawState state;
    std::uint32_t style;
};

// What holds for a whole frame.
struct DrawTarget {
    bool is_opaque;
    bool needs_depth;
};

// `blend` is the one in force, which need not be the material's own.
Surface surface_of(const Material& material, const Blend& blend, DrawTarget frame);

}  // namespace nebula

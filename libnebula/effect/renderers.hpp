#pragma once

#include "libnebula/effect/emitter_spec.hpp"
#include "libnebula/effect/fields.hpp"

namespace nebula {

// Reads an emitter's "renderers". Call this once its sprite is read.
void read_renderers(const Fields& emitter, EmitterSpec& spec);

SoundSpec read_sound(const Fields& fields);

}  // namespace nebula

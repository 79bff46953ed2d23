#pragma once

#include "libnebula/effect/fields.hpp"
#include "libnebula/effect/material.hpp"

namespace nebula::classic {

// The settings of three's SpriteMaterial.
Material read_material(const Fields& fields, bool has_alpha_behaviour);

}  // namespace nebula::classic

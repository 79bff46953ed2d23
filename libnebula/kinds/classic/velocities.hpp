// The velocity that a particle is born with.
#pragma once

#include "libnebula/kinds/classic/span.hpp"

namespace nebula::classic {

struct Velocity {
    Vec3 direction;
    Span speed;
    double spread;  // radians
};

struct PolarVelocity {
    double radius, theta, phi;
    double spread;
};

SpawnModule launch(const Velocity& rule);
SpawnModule launch(const PolarVelocity& rule);

}  // namespace nebula::classic

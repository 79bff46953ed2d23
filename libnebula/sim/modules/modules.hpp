// three-nebula's initializers and behaviours, as modules. Each adds itself to a program, and declares the
// channels that it writes.
#pragma once

#include "libnebula/sim/program.hpp"

namespace nebula {

struct UpdateSettings {
    double dt;
    bool defers_looks;
};

void add_initializer(Program& program, const Initializer& item);
// What a behaviour does at a particle's birth.
void add_behaviour_set_up(Program& program, const Behaviour& item);
void add_behaviour(Program& program, const Behaviour& item, const UpdateSettings& settings);

// The parts of those.
void add_draw(Program& program, Channel channel, const Span& span);
SpawnModule place_in(const Zone& zone);
SpawnModule launch(const initializer::Velocity& rule);
SpawnModule launch(const initializer::PolarVelocity& rule);
void add_crossing(Program& program, const behaviour::CrossZone& rule);
void add_drift(Program& program, const behaviour::RandomDrift& rule, double dt);

// One draw for each particle of the batch.
void draw(const Batch& batch, const Span& span, double* out);

// A drawn angle, as its sine and cosine.
struct Angles {
    // The angle is a draw from 0 to 1, times `range`.
    Angles(const Batch& batch, double range);

    Block sin;
    Block cos;
};

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace nebula

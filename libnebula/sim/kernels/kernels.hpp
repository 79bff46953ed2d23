// The vector loops, compiled for each Highway target and chosen at run time. Every target gives the same
// bits: they use only IEEE arithmetic in a fixed order, and SLEEF's deterministic functions.
// Each may work past `count`, up to a multiple of kMaxLanes.
#pragma once

#include "libnebula/effect/modules.hpp"
#include "libnebula/sim/bounds.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula::kernels {

// columns.cpp
void fill(double* column, std::size_t count, double value);
void add_constant(double* column, std::size_t count, double value);
void round_to_floats(double* column, std::size_t count);
// One draw from each particle's own stream: from + unit * (to - from).
void draw(double* random, std::size_t count, double from, double to, double* out);
void skip_draw(double* random, std::size_t count);
void sin_cos(const double* angles, std::size_t count, double* sines, double* cosines);

// fades.cpp
// energy = max(1 - easing(age / life), 0)
void energize(const Batch& batch, Easing easing);
// out = to + (from - to) * energy, or 0 where that is below `least`.
void fade(const Batch& batch, Channel from, Channel to, Channel out, double least);
void scale_radius(const Batch& batch);

// motion.cpp
void attract(const Batch& batch, const behaviour::Attraction& rule);
void spring(const Batch& batch, const behaviour::Spring& rule);
void swirl(const Batch& batch, const behaviour::Vortex& rule, double dt);

struct Integration {
    double dt;
    double damping;
    std::uint64_t* dying;  // receives a bit for each particle
    bool moves;            // otherwise the particles have been moved already
};
// Widens `reached` to hold the finite positions. Returns whether all are finite.
bool integrate(const Batch& batch, const Integration& step, Bounds& reached);

// module_rules.cpp
struct Clock {
    double dt;
    double time;  // the module's own
};
// Moves, turns and ages the particles of a modules emitter.
void coast(const Batch& batch, double seconds, bool turns);
void apply(const Batch& batch, const modules::Rule& rule, const Clock& clock);

// noise.cpp
struct NoiseTables {
    explicit NoiseTables(std::uint32_t seed);

    std::array<std::uint8_t, 512> permutation;
    std::array<std::uint8_t, 512> gradients;
};
void curl(const Batch& batch, const behaviour::CurlNoise& rule, const NoiseTables& tables, double dt);

}  // namespace nebula::kernels

// The vector loops, compiled for each Highway target and chosen at run time. Every target gives the same
// bits: they use only IEEE arithmetic in a fixed order, and SLEEF's deterministic functions.
// Each may work past `count`, up to a multiple of kMaxLanes.
#pragma once

#include "libnebula/sim/bounds.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula::kernels {

// columns.cpp
void fill(double* column, std::size_t count, double value);
void add_constant(double* column, std::size_t count, double value);
void multiply(const double* a, const double* b, std::size_t count, double* out);
void scale(const double* column, std::size_t count, double factor, double* out);
void round_to_floats(double* column, std::size_t count);
// One draw from each particle's own stream: from + unit * (to - from).
void draw(double* random, std::size_t count, double from, double to, double* out);
void skip_draw(double* random, std::size_t count);
void sin_cos(const double* angles, std::size_t count, double* sines, double* cosines);

// integrate.cpp
struct Integration {
    double dt;
    double damping;
    double ageing;         // what is still to be added to the ages of particles that it moves
    std::uint64_t* dying;  // receives a bit for each particle
    bool moves;            // otherwise the particles have been moved already
};
// Widens `reached` to hold the finite positions. Returns whether all are finite.
bool integrate(const Batch& batch, const Integration& step, Bounds& reached);

}  // namespace nebula::kernels

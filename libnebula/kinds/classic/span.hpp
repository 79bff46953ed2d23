// three-nebula's random numbers: how they are written, and how particles draw them.
#pragma once

#include <string_view>
#include <vector>

#include "libnebula/effect/fields.hpp"
#include "libnebula/sim/program.hpp"

namespace nebula::classic {

// three-nebula defines pi as 3.142. The true value would move every cone and sphere.
inline constexpr double kBrowserPi = 3.142;

// A random number: one of `choices` if there are any, otherwise from `from` towards `to`, which may be lower.
// Either way it takes one draw, even when there is nothing to choose.
struct Span {
    double from = 1;
    double to = 1;
    std::vector<double> choices;

    double least() const;
    double most() const;
    double at(double unit) const;
};

// A number, or a list to choose from.
Span read_span(const Fields& fields, std::string_view name);
// The same, with another field for its upper end.
Span read_span(const Fields& fields, std::string_view from, std::string_view to);

// One draw for each particle of the batch.
void draw(const Batch& batch, const Span& span, double* out);
// Gives each newborn a draw in this channel.
void add_draw(Program& program, Channel channel, const Span& span);
// Gives each newborn's `to` the value of its `from`.
void add_copy(Program& program, Channel from, Channel to);

// A drawn angle, as its sine and cosine.
struct Angles {
    // The angle is a draw from 0 to 1, times `range`.
    Angles(const Batch& batch, double range);

    Block sin;
    Block cos;
};

}  // namespace nebula::classic

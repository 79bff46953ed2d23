// An emitter of the kind "lempo", as Lempo's browser engine reads it: pixels, seconds and degrees.
#pragma once

#include <array>

#include "libnebula/effect/effect_spec.hpp"

namespace nebula::lempo {

// Each in the order of the contracts.
enum class Shape {
    circle,
    square,
    triangle,
    star,
    diamond,
    line,
    custom,
    sphere,
    cube,
    pyramid,
    torus,
    billboard
};
enum class Easing { linear, in, out, in_out };

struct State {
    double duration;
    Shape shape;
    Easing easing;
    double size, size_max;
    std::array<double, 3> colour;  // from 0 to 255
    double opacity;                // from 0 to 255
    double speed, speed_max;
    std::optional<AssetRef> image;
    std::string image_pointer;
};

// As many hex digits as there are at the start count, and none at all is white.
std::array<double, 3> parse_colour(std::string text);

// Where an age falls among the states.
struct Moment {
    const State& from;
    const State& to;
    double fraction;
    double eased;

    double blend(double a, double b) const { return a + (b - a) * eased; }
    // The least and the most are blended first, and a particle keeps its place between them.
    double within(double State::*least, double State::*most, double ratio) const {
        const double low = blend(from.*least, to.*least);
        return low + (blend(from.*most, to.*most) - low) * ratio;
    }
    const State& shown() const { return fraction >= 0.5 ? to : from; }
};

struct Timeline {
    std::vector<State> states;  // at least two
    double seconds;

    Moment at(double age) const;
};

struct Zone {
    enum class Kind { round, box, line, point };

    Kind kind;
    bool is_edge;
    double radius, length, rotation;
    Vec3 size;
};

struct Forces {
    Vec3 gravity;
    double turbulence, turbulence_scale, turbulence_speed;
    double vortex;
    Vec3 attractor;
    double attraction, attraction_radius;
    std::optional<double> floor;
    double bounce, friction;
};

enum class Mode { infinite, burst, one_shot };

}  // namespace nebula::lempo

namespace nebula {

struct LempoSpec {
    bool is_3d;
    lempo::Mode mode;
    double flow, reservoir;
    std::size_t capacity;
    bool is_reversed;
    std::uint32_t seed;  // 0 takes the run's
    lempo::Zone zone;
    double azimuth, elevation, spread;
    lempo::Forces forces;
    lempo::Timeline timeline;
};

}  // namespace nebula

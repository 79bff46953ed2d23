// A Lempo emitter, as Lempo's browser engine reads it: pixels, seconds and degrees.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libnebula/kinds/kind.hpp"

namespace nebula::lempo {

// A shape's value is its id, which records show.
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

// Lempo's name for each.
inline constexpr std::pair<std::string_view, Shape> kShapeNames[] = {
    {"circle", Shape::circle},   {"square", Shape::square},   {"triangle", Shape::triangle},
    {"star", Shape::star},       {"diamond", Shape::diamond}, {"line", Shape::line},
    {"custom", Shape::custom},   {"sphere", Shape::sphere},   {"cube", Shape::cube},
    {"pyramid", Shape::pyramid}, {"torus", Shape::torus},     {"billboard", Shape::billboard}};
inline constexpr std::pair<std::string_view, Easing> kEasingNames[] = {{"linear", Easing::linear},
                                                                       {"ease-in", Easing::in},
                                                                       {"ease-out", Easing::out},
                                                                       {"ease-in-out", Easing::in_out}};

template <typename Value, std::size_t Count>
std::optional<Value> value_named(const std::pair<std::string_view, Value> (&names)[Count],
                                 std::string_view wanted) {
    for (const auto& [name, value] : names) {
        if (name == wanted) return value;
    }
    return std::nullopt;
}

template <typename Value, std::size_t Count>
std::string_view name_of(const std::pair<std::string_view, Value> (&names)[Count], Value wanted) {
    for (const auto& [name, value] : names) {
        if (value == wanted) return name;
    }
    return {};
}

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

// Reads #rgb or #rrggbb. Of other text it reads the leading hex digits, and gives white if there are none.
std::array<double, 3> parse_colour(std::string text);

inline double ease(Easing easing, double f) {
    if (easing == Easing::in) return f * f;
    if (easing == Easing::out) return f * (2 - f);
    if (easing == Easing::in_out) return f < 0.5 ? 2 * f * f : -1 + (4 - 2 * f) * f;
    return f;
}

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

struct Lifecycle {
    std::vector<State> states;  // at least two
    double seconds;

    // Inline, since a frame asks three times for each particle, and each caller needs only a part.
    Moment at(double age) const {
        const double time = std::clamp(age, 0.0, seconds);
        auto from = states.begin();
        double start = 0;
        for (; from + 2 != states.end() && time >= start + from->duration; ++from) start += from->duration;
        const double fraction = std::clamp((time - start) / from->duration, 0.0, 1.0);
        return {*from, *(from + 1), fraction, ease(from->easing, fraction)};
    }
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

class LempoEmitter : public EmitterModel {
public:
    void start(const RunSetup& setup) const override;
    void add_sprites(Scene& scene) const override;
    std::vector<SpriteImage> sprite_images() const override;
    bool lets_shrink(const AssetRef& asset, std::uint32_t divisor) const override;
    void check(Diagnostics& found) const override;

    Vec3 position;
    bool is_3d = false;
    Mode mode = Mode::infinite;
    double flow = 0, reservoir = 0;
    bool is_reversed = false;
    std::uint32_t seed = 0;  // 0 takes the run's
    Zone zone{};
    double azimuth = 0, elevation = 0, spread = 0;
    Forces forces{};
    Lifecycle lifecycle{};
};

// Heals the emitter's document, and lists in its `images` the names that its states use. Throws when the
// document is invalid.
void prepare_emitter(Json& emitter, const std::string& pointer, Preparation& preparation);

// Records what is wrong, and carries on.
void read_emitter(const Fields& fields, LempoEmitter& emitter);
// Returns a phrase for each part of the trail that is not drawn, for a warning.
std::vector<std::string> read_trail(const Fields& trails, LempoEmitter& spec);

}  // namespace nebula::lempo

// An emitter of the kind "modules": ExoJS 0.8's model, in pixels with y down.
#pragma once

#include <tuple>

#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/effect/effect_spec.hpp"
#include "nebula/modules.hpp"

namespace nebula::modules {

struct Point {
    double x = 0, y = 0;

    bool operator==(const Point&) const = default;
};

// A constant is a range with no width, and takes no draw.
struct Range {
    double from = 0, to = 0;

    bool is_constant() const { return from == to; }
};

struct Box {
    Range x, y;
    bool is_edge = false;
};
struct Cone {
    Range angle, speed;
};
struct Circle {
    Point centre;
    double radius;
    bool is_edge;
};
// One draw for both axes. A Range that is given for a scale is one of these, along the diagonal.
struct Line {
    Point from, to;
};
using Scatter = std::variant<Point, Box, Cone, Circle, Line>;

// Linear between its keys, which are sorted, and held beyond them. It has at least one.
struct Curve {
    struct Key {
        double t, value;
    };
    std::vector<Key> keys;
};

// Red, green and blue from 0 to 255, and alpha from 0 to 1.
using Colour = std::array<double, 4>;
using Gradient = std::array<Curve, 4>;

// What a spawn module gives each particle, in the order of its draws.
struct Newborn {
    Range lifetime;
    Scatter position, velocity, scale;
    Range rotation, rotation_speed;
    Colour tint;
    Range frame;
};

// A module that the program has registered, with its settings bound.
template <typename Module>
struct Custom {
    std::function<Module()> make;
};

struct RateSpawn {
    Range rate;
};
struct BurstSpawn {
    struct Entry {
        double time, count;
    };
    std::vector<Entry> schedule;
    bool loops;
};
struct Spawner {
    std::variant<RateSpawn, BurstSpawn, Custom<CustomSpawn>> timing;
    Newborn newborn;
    std::string pointer;
};

struct ApplyForce {
    Point acceleration;
};
struct Drag {
    double drag;
};
struct ColorOverLifetime {
    Gradient gradient;
};
struct ColorOverSpeed {
    Gradient gradient;
    double least_speed, speed_range;
};
struct ScaleOverLifetime {
    Curve curve;
};
struct RotateOverLifetime {
    double acceleration;
};
struct AlphaFadeOverLifetime {
    Curve curve;
};
struct VelocityOverLifetime {
    Curve curve;
};
struct AttractToPoint {
    Point centre;
    double strength, falloff;
};
struct RepelFromPoint {
    Point centre;
    double strength, radius;
};
struct OrbitalForce {
    Point centre;
    double angular_speed;
};
struct Turbulence {
    double strength, frequency, time_scale;
};
using Rule = std::variant<ApplyForce, Drag, ColorOverLifetime, ColorOverSpeed, ScaleOverLifetime,
                          RotateOverLifetime, AlphaFadeOverLifetime, VelocityOverLifetime, AttractToPoint,
                          RepelFromPoint, OrbitalForce, Turbulence>;

// Whether it changes only a colour or a scale.
inline bool is_look(const Rule& rule) {
    return std::holds_alternative<ColorOverLifetime>(rule) || std::holds_alternative<ColorOverSpeed>(rule) ||
           std::holds_alternative<ScaleOverLifetime>(rule) ||
           std::holds_alternative<AlphaFadeOverLifetime>(rule);
}

using Update = std::variant<Rule, Custom<CustomUpdate>>;

struct SpawnOnDeath {
    std::string target_id;
    Spawner spawner;
    double births;  // for each death
    std::string pointer;
    std::size_t target = 0;  // among the effect's emitters
    const ModulesSpec* target_spec = nullptr;
};
using Death = std::variant<SpawnOnDeath, Custom<CustomDeath>>;

// In pixels of the texture.
struct Frame {
    std::uint32_t x, y, width, height;

    bool operator<(const Frame& other) const {
        return std::tie(x, y, width, height) < std::tie(other.x, other.y, other.width, other.height);
    }
};

struct Atlas {
    // Absent when the texture is missing or damaged, which only drawing refuses.
    std::optional<Size> texture_size;
    std::vector<Frame> frames;
    std::optional<Point> sprite_size;
    bool sizes_by_frame = false;

    // An index that is not in the list means the first frame.
    std::size_t frame_at(double index) const {
        return index >= 0 && index < static_cast<double>(frames.size()) ? static_cast<std::size_t>(index) : 0;
    }
};

}  // namespace nebula::modules

namespace nebula {

struct ModulesSpec {
    std::size_t capacity;
    modules::Atlas atlas;
    std::string_view blend_mode;
    std::vector<modules::Spawner> spawn;
    std::vector<modules::Update> update;
    std::vector<modules::Death> death;
    // The spawners that other emitters aim at this one.
    std::vector<modules::Spawner> incoming;
};

}  // namespace nebula

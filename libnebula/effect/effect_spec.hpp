// An effect as three-nebula understands it: typed, with its defaults and quirks applied, and free of
// anything that makes the browser throw or hang whatever the step.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libnebula/core/vector.hpp"
#include "libnebula/effect/material.hpp"
#include "nebula/asset.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

// three-nebula defines pi as 3.142. The true value would move every cone and sphere.
inline constexpr double kBrowserPi = 3.142;
inline constexpr double kEndless = HUGE_VAL;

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

// One of these colours; any colour when it is empty.
using Palette = std::vector<Rgb>;

// In the order of the contracts.
enum class ZoneKind { box, line, mesh, point, sphere, ring, disc, cone, cylinder };

struct Zone {
    ZoneKind kind = ZoneKind::point;
    Vec3 origin;  // the centre, a cone's apex or a line's start
    Vec3 extent;  // a box's size or a line's end
    double radius = 0;
    double inner_radius = 0;
    double height = 0;
    std::vector<Vec3> vertices;
};

namespace initializer {

struct Position {
    Zone zone;
};
struct Rotation {
    Vec3 angles;
};
struct Life {
    Span seconds;
};
struct Radius {
    Span units;
};
struct Mass {
    Span units;
};
// Picks a body, which does nothing to motion but take a draw.
struct Body {};
struct Velocity {
    Vec3 direction;
    Span speed;
    double spread;  // radians
};
struct PolarVelocity {
    double radius, theta, phi;
    double spread;
};

}  // namespace initializer

using Initializer =
    std::variant<initializer::Position, initializer::Rotation, initializer::Life, initializer::Radius,
                 initializer::Mass, initializer::Body, initializer::Velocity, initializer::PolarVelocity>;

// An index into contracts::kEasings.
enum class Easing : std::uint8_t { linear };

enum class Crossing { dead, bound, cross, none };

// Any other pair does nothing in the browser.
bool supports(ZoneKind zone, Crossing crossing);

namespace behaviour {

// With no `to`, a particle keeps the value that it drew from `from`.
template <typename Value>
struct Fade {
    Value from;
    std::optional<Value> to;
};
struct Alpha : Fade<Span> {};
struct Scale : Fade<Span> {};
struct Color : Fade<Palette> {};
struct Force {
    Vec3 force;
};
struct Attraction {
    Vec3 target;
    double force;  // negative repels
    double radius;
};
struct CrossZone {
    Zone zone;
    Crossing crossing;
};
struct RandomDrift {
    Vec3 force;
    Span delay;
};
struct Rotate {
    enum class Mode { follow_velocity, set, between, spin };
    Mode mode;
    Vec3 spin;  // radians a step
    bool random_from = false;
    bool random_to = false;
};
struct Spring {
    Vec3 anchor;
    double stiffness;
};
struct Vortex {
    Vec3 centre;
    Vec3 axis;
    double swirl, pull, falloff;
};
struct CurlNoise {
    double scale, strength;
    std::uint32_t seed;
};

}  // namespace behaviour

struct Behaviour {
    std::variant<behaviour::Alpha, behaviour::Scale, behaviour::Color, behaviour::Force,
                 behaviour::Attraction, behaviour::CrossZone, behaviour::RandomDrift, behaviour::Rotate,
                 behaviour::Spring, behaviour::Vortex, behaviour::CurlNoise>
        rule;
    double life = kEndless;
    Easing easing = Easing::linear;
    bool is_enabled = true;  // a disabled behaviour still draws its numbers at birth
    std::string pointer;
};

struct Rate {
    Span count;
    Span interval;

    // How many particles an emission has, given its draw.
    double count_at(double unit) const;
    double fewest() const;
    double most() const;
};

// What SpriteRenderer draws for each particle. With no initializer for it, that is a white square.
struct SpriteSpec {
    enum class Source { default_square, initializer, foreign_body };

    Source source = Source::default_square;
    std::optional<AssetRef> texture;
    std::string pointer;  // of the texture, or of the initializer's properties when it has none
    Material material;
    // Even a disabled behaviour takes over the material's value.
    bool has_alpha = false;
    bool has_colour = false;
};

enum class Inherit { always, on_create, none };
enum class Trigger { spawn, death, never };

struct ModulesSpec;
struct LempoSpec;
struct StripSpec;
struct SoundSpec;

// What can be told of an emitter with a kind without running it, in seconds.
struct Outlook {
    bool emits = false;  // by itself
    double emit_seconds = 0;
    double longest_gap = 0;  // between emissions
    double longest_life = 0;
    double afterlife = 0;  // for how long what comes of a particle's death can be alive
};

struct EmitterSpec {
    std::string path;  // "0/children/1"; it seeds instances and names records
    std::string pointer;
    Rate rate;
    Vec3 position;
    Vec3 rotation;
    bool is_burst = false;
    double emit_seconds = kEndless;
    double life = kEndless;
    double damping = 0;
    std::vector<Initializer> initializers;  // the enabled ones, in file order
    std::vector<Behaviour> behaviours;
    std::vector<Behaviour> emitter_behaviours;
    SpriteSpec sprite;
    // Its renderers.
    bool draws_sprites = true;
    std::vector<std::shared_ptr<const StripSpec>> strips;
    std::vector<std::shared_ptr<const SoundSpec>> sounds;

    Inherit inherit_position = Inherit::always;
    Inherit inherit_rotation = Inherit::none;
    Inherit inherit_scale = Inherit::none;
    bool dies_with_parent = false;
    Trigger trigger = Trigger::spawn;
    std::vector<EmitterSpec> children;

    // An emitter with a kind has one of these two, and an outlook. Of the rest it uses `position` and
    // `sprite`.
    std::shared_ptr<ModulesSpec> modules;
    std::shared_ptr<LempoSpec> lempo;
    std::optional<Outlook> outlook;
    std::string id;
    bool is_flat = false;  // 2D, with y down

    bool has_kind() const { return modules || lempo; }
};

struct EffectSpec {
    std::vector<EmitterSpec> emitters;
    Diagnostics warnings;  // their pointers are within the effect
};

// JavaScript's conversion of a number for bitwise operators.
std::int32_t to_int32(double number);

Rgb rgb_of(std::int32_t packed);

}  // namespace nebula

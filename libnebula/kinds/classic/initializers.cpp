#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "libnebula/core/sorting.hpp"
#include "libnebula/kinds/classic/read_material.hpp"
#include "libnebula/kinds/classic/spec.hpp"
#include "libnebula/kinds/classic/velocities.hpp"
#include "libnebula/kinds/classic/zone.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

double radians(double degrees) {
    return degrees * (kBrowserPi / 180);
}

Span centred_range(const Fields& fields, std::string_view from, std::string_view to) {
    Span range = read_span(fields, from, to);
    if (!fields.boolean("center") || fields.raw(to) == nullptr || !range.choices.empty()) return range;
    return {range.from - range.to, range.from + range.to};
}

void add_constant(Program& program, Channel channel, double value) {
    program.layout->set_constant(channel, value);
    program.spawn.emplace_back(
        [=](const Batch& batch, const Origin&) { kernels::fill(batch[channel], batch.count, value); });
}

Initializer drawing(Channel channel, const Span& span) {
    return [channel, span](Program& program) { add_draw(program, channel, span); };
}

template <typename AnyVelocity>
Initializer launching(const AnyVelocity& velocity) {
    return [velocity](Program& program) { program.spawn.push_back(launch(velocity)); };
}

void read_position(const Fields& fields, ClassicEmitter& spec) {
    spec.initializers.emplace_back([zone = read_zone(fields, fields.json(), fields.pointer())](
                                       Program& program) { program.spawn.push_back(place_in(zone)); });
}

void read_rotation(const Fields& fields, ClassicEmitter& spec) {
    if (fields.boolean("useEmitterRotation")) {
        fields.report(codes::kRotationThrows, "useEmitterRotation",
                      "three-nebula throws at the first spawn, because a new particle has no emitter yet",
                      "set \"useEmitterRotation\": false");
    }
    spec.initializers.emplace_back([angles = fields.vector()](Program& program) {
        for (int axis = 0; axis < 3; ++axis) add_constant(program, Channel::rx + axis, angles[axis]);
    });
}

void read_life(const Fields& fields, ClassicEmitter& spec) {
    const Json* least = fields.raw("min");
    const Span seconds =
        least != nullptr && *least == "infi" ? Span{kEndless, kEndless} : centred_range(fields, "min", "max");
    if (!spec.particle_life) spec.particle_life = seconds;
    if (seconds.from == kEndless) {
        spec.initializers.emplace_back(
            [](Program& program) { add_constant(program, Channel::life, kEndless); });
    } else {
        spec.initializers.push_back(drawing(Channel::life, seconds));
    }
}

void read_radius(const Fields& fields, ClassicEmitter& spec) {
    spec.initializers.push_back(drawing(Channel::radius, centred_range(fields, "width", "height")));
}

void read_mass(const Fields& fields, ClassicEmitter& spec) {
    spec.initializers.push_back(drawing(Channel::mass, centred_range(fields, "min", "max")));
}

// Picking a body does nothing to motion but take a draw.
void read_body(const Fields& fields, ClassicEmitter& spec) {
    if (!is_truthy(fields.raw("body"))) {
        fields.report(codes::kBodyMissing, "body",
                      "this Body has no body, so three-nebula throws at the first spawn",
                      "give it a \"texture\", or remove it");
    }
    spec.initializers.emplace_back([](Program& program) {
        program.spawn.emplace_back([](const Batch& batch, const Origin&) {
            kernels::skip_draw(batch[Channel::random], batch.count);
        });
    });
}

// These have no part in motion. read_sprite() has what they do.
void read_nothing(const Fields& /*fields*/, ClassicEmitter& /*spec*/) {}

void read_polar_velocity(const Fields& fields, ClassicEmitter& spec) {
    const double radius = fields.number("polarRadius");
    spec.initializers.push_back(
        launching(PolarVelocity{radius != 0 ? radius : 1, fields.number("polarTheta"),
                                fields.number("polarPhi"), radians(fields.number("velocityTheta"))}));
}

void read_radial_velocity(const Fields& fields, ClassicEmitter& spec) {
    spec.initializers.push_back(launching(
        Velocity{normalized(fields.vector()), read_span(fields, "radius"), radians(fields.number("theta"))}));
}

void read_vector_velocity(const Fields& fields, ClassicEmitter& spec) {
    const Span unit_speed{1, 1};
    spec.initializers.push_back(
        launching(Velocity{fields.vector(), unit_speed, radians(fields.number("theta"))}));
}

constexpr TypeReader<void(const Fields&, ClassicEmitter&)> kInitializerReaders[] = {
    {&kPosition, read_position},
    {&kRotation, read_rotation},
    {&kLife, read_life},
    {&kRadius, read_radius},
    {&kMass, read_mass},
    {&kBody, read_body},
    {&kBodySprite, read_nothing},
    {&kTexture, read_nothing},
    {&kPolarVelocity, read_polar_velocity},
    {&kRadialVelocity, read_radial_velocity},
    {&kVectorVelocity, read_vector_velocity},
};

// Returns false for an initializer that leaves a particle's body alone.
bool read_sprite(const contracts::Type* type, const Fields& fields, ClassicEmitter& spec) {
    SpriteSpec& sprite = spec.sprite;
    if ((type != &kTexture && type != &kBodySprite && type != &kBody) ||
        (fields.raw("isEnabled") != nullptr && !is_truthy(fields.raw("isEnabled"))))
        return false;
    sprite.pointer = fields.pointer();
    if (type == &kBody) spec.sprite_source = SpriteSource::foreign_body;
    if (type != &kTexture) return true;
    spec.sprite_source = SpriteSource::initializer;
    const Fields material = fields.object("materialProperties", kMaterial);
    sprite.material = read_material(material, sprite.has_alpha);
    const Json* rotation = material.raw("rotation");
    if (spec.fixed_rotation && rotation != nullptr && rotation->is_number())
        spec.fixed_rotation = rotation->get<double>();
    sprite.texture = asset_in(fields.raw("texture"));
    if (sprite.texture) sprite.pointer = fields.pointer("texture");
    return true;
}

bool loads_texture(const Json& initializer) {
    return is_truthy(find_member(find_member(&initializer, "properties"), "texture"));
}

// Older releases list an initializer once its texture has loaded. Textures are taken to load in file order.
std::vector<std::size_t> order_of_loading(std::span<const Json> items, const Browser& browser) {
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    if (!browser.has(Trait::keeps_file_order))
        sort_by_number(order, [&](std::size_t i) { return loads_texture(items[i]); });
    return order;
}

// The white square that an emitter shows until an initializer gives it a sprite.
void set_default_sprite(ClassicEmitter& spec) {
    spec.sprite.has_alpha = any_has(spec.behaviours, &BehaviourRule::Traits::sets_alpha);
    spec.sprite.has_colour = any_has(spec.behaviours, &BehaviourRule::Traits::sets_colour);
    spec.sprite.material.skips_encoding = !spec.browser.has(Trait::encodes_output);
    if (!spec.browser.has(Trait::turns_sprites)) spec.fixed_rotation = 0;
}

}  // namespace

void read_initializers(const Fields& emitter, ClassicEmitter& spec) {
    set_default_sprite(spec);
    bool has_body = false;
    const std::span<const Json> items = emitter.list("initializers");
    spec.joins_late =
        !spec.browser.has(Trait::keeps_file_order) && std::any_of(items.begin(), items.end(), loads_texture);
    for (const std::size_t i : order_of_loading(items, spec.browser)) {
        const Fields item = emitter.item("initializers", i, kItem);
        const Type* type = item.type("type", kInitializers, "initializer");
        if (type == nullptr) continue;
        item.require_known(*type, item.pointer("properties"));
        // A texture makes any initializer a sprite, whatever its type.
        if (loads_texture(items[i])) type = &kTexture;
        const Fields fields = item.object("properties", *type);
        if (fields.json() == nullptr) continue;
        has_body = has_body || read_sprite(type, fields, spec);
        // A Position passes all its values to its zone, so it cannot be disabled.
        if (type == &kPosition || fields.boolean("isEnabled"))
            reader_for(*type, kInitializerReaders)(fields, spec);
    }
}

}  // namespace nebula::classic

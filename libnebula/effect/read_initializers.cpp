#include <nlohmann/json.hpp>

#include "libnebula/effect/readers.hpp"

namespace nebula {
namespace {

using namespace initializer;

double radians(double degrees) {
    return degrees * (kBrowserPi / 180);
}

Span centred_range(const Fields& fields, std::string_view from, std::string_view to) {
    Span range = fields.range(from, to);
    if (!fields.boolean("center") || fields.raw(to) == nullptr || !range.choices.empty()) return range;
    return {range.from - range.to, range.from + range.to};
}

Life read_life(const Fields& fields) {
    const Json* least = fields.raw("min");
    if (least != nullptr && *least == "infi") return Life{{kEndless, kEndless}};
    return Life{centred_range(fields, "min", "max")};
}

Rotation read_rotation(const Fields& fields) {
    if (fields.boolean("useEmitterRotation")) {
        fields.report(codes::kRotationThrows, "useEmitterRotation",
                      "three-nebula throws at the first spawn, because a new particle has no emitter yet",
                      "set \"useEmitterRotation\": false");
    }
    return {fields.vector()};
}

Body read_body(const Fields& fields) {
    if (!is_truthy(fields.raw("body"))) {
        fields.report(codes::kBodyMissing, "body",
                      "this Body has no body, so three-nebula throws at the first spawn",
                      "give it a \"texture\", or remove it");
    }
    return {};
}

PolarVelocity read_polar_velocity(const Fields& fields) {
    const double radius = fields.number("polarRadius");
    return {radius != 0 ? radius : 1, fields.number("polarTheta"), fields.number("polarPhi"),
            radians(fields.number("velocityTheta"))};
}

// Returns nothing for one that does not touch motion.
std::optional<Initializer> read_initializer(const contracts::Type* type, const Fields& fields) {
    using namespace contracts;
    if (type == &kPosition) return Position{read_zone(fields, fields.json(), fields.pointer())};
    if (!fields.boolean("isEnabled")) return std::nullopt;
    if (type == &kRotation) return read_rotation(fields);
    if (type == &kLife) return read_life(fields);
    if (type == &kRadius) return Radius{centred_range(fields, "width", "height")};
    if (type == &kMass) return Mass{centred_range(fields, "min", "max")};
    if (type == &kBody) return read_body(fields);
    if (type == &kPolarVelocity) return read_polar_velocity(fields);
    if (type == &kVectorVelocity) return Velocity{fields.vector(), {1, 1}, radians(fields.number("theta"))};
    if (type == &kRadialVelocity) {
        return Velocity{normalized(fields.vector()), fields.span("radius"), radians(fields.number("theta"))};
    }
    return std::nullopt;
}

template <typename Rule>
bool has_behaviour(const EmitterSpec& spec) {
    return std::any_of(spec.behaviours.begin(), spec.behaviours.end(),
                       [](const Behaviour& item) { return std::holds_alternative<Rule>(item.rule); });
}

// Returns false for an initializer that leaves a particle's body alone.
bool read_sprite(const contracts::Type* type, const Fields& fields, SpriteSpec& sprite) {
    using namespace contracts;
    if ((type != &kTexture && type != &kBodySprite && type != &kBody) ||
        (fields.raw("isEnabled") != nullptr && !is_truthy(fields.raw("isEnabled"))))
        return false;
    sprite.pointer = fields.pointer();
    if (type == &kBody) sprite.source = SpriteSpec::Source::foreign_body;
    if (type != &kTexture) return true;
    sprite.source = SpriteSpec::Source::initializer;
    sprite.material = read_material(fields.object("materialProperties", kMaterial), sprite.has_alpha);
    sprite.texture = asset_in(fields.raw("texture"));
    if (sprite.texture) sprite.pointer = fields.pointer("texture");
    return true;
}

}  // namespace

void read_initializers(const Fields& emitter, EmitterSpec& spec) {
    spec.sprite.has_alpha = has_behaviour<behaviour::Alpha>(spec);
    spec.sprite.has_colour = has_behaviour<behaviour::Color>(spec);
    bool has_body = false;
    const std::span<const Json> items = emitter.list("initializers");
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Fields item(&items[i], child_pointer(emitter.pointer("initializers"), i), contracts::kItem,
                          emitter.found());
        const contracts::Type* type = item.type("type", contracts::kInitializers, "initializer");
        if (type == nullptr) continue;
        // A texture makes any initializer a sprite, whatever its type.
        if (is_truthy(find_member(item.raw("properties"), "texture"))) type = &contracts::kTexture;
        const Fields fields = item.object("properties", *type);
        if (fields.json() == nullptr) continue;
        has_body = has_body || read_sprite(type, fields, spec.sprite);
        if (std::optional<Initializer> read = read_initializer(type, fields))
            spec.initializers.push_back(std::move(*read));
    }
}

}  // namespace nebula

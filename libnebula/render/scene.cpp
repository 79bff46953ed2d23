#include "libnebula/render/scene.hpp"

#include <fmt/core.h>

#include "libnebula/assets/image_decoder.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

// A GPU stores NaN, and anything below 0, as 0.
float usable(double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1e6)) : 0;
}

Image decode_texture(const SpriteSpec& sprite, const AssetUses& assets, const Limits& limits) {
    try {
        return decode_image(assets.at(*sprite.texture).asset.bytes(), limits);
    } catch (const Error& error) {
        Diagnostic diagnostic = error.diagnostics().front();
        diagnostic.message =
            fmt::format("cannot draw the texture {}: {}", sprite.texture->text(), diagnostic.message);
        diagnostic.pointer = sprite.pointer;
        throw Error(std::move(diagnostic));
    }
}

// `shared_order` places a material that all the node's sprites share, which was made before any sprite's own.
void add_batch(const Node& node, const Texture& texture, double shared_order, const Batch& batch,
               DrawList& sprites) {
    const SpriteSpec& spec = node.spec.sprite;
    const Material& material = spec.material;
    const bool has_own_material = spec.has_alpha || spec.has_colour;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Vec3 position = batch.vector(Channel::x, i);
        // Scale has already multiplied the radius, so size goes with its square.
        const double side = std::abs(batch[Channel::scale][i] * batch[Channel::radius][i]);
        const double rotation = has_own_material ? batch[Channel::rz][i] : node.sprites->shared_rotation;
        if (!is_finite(position) || !std::isfinite(side) || !(std::abs(rotation) < 1e30)) continue;
        const Vec3 colour = spec.has_colour ? batch.vector(Channel::r, i)
                                            : Vec3{material.colour.r, material.colour.g, material.colour.b};
        const double object = batch[Channel::sprite][i];
        sprites.push_back({position,
                           side,
                           static_cast<float>(rotation),
                           {usable(colour.x), usable(colour.y), usable(colour.z)},
                           usable(spec.has_alpha ? batch[Channel::alpha][i] : material.opacity),
                           &material,
                           &texture,
                           object,
                           has_own_material ? object : shared_order});
    }
}

}  // namespace

Scene::Scene(const Effect& effect, const AssetUses& assets, const Limits& limits)
    : white_(Image{1, 1, {255, 255, 255, 255}}) {
    for (const EmitterSpec& spec : effect.emitters) load(spec, assets, limits);
}

void Scene::load(const EmitterSpec& spec, const AssetUses& assets, const Limits& limits) {
    const SpriteSpec& sprite = spec.sprite;
    if (sprite.source == SpriteSpec::Source::foreign_body) {
        fail(codes::kBodyNotDrawable, "this body is no three.js object, so the browser's renderer throws",
             "give the initializer a \"texture\"", sprite.pointer);
    }
    if (sprite.texture && !textures_.contains(*sprite.texture)) {
        textures_.emplace(*sprite.texture, decode_texture(sprite, assets, limits));
    }
    has_fixed_sizes_ |= !sprite.material.shrinks_with_distance;
    is_additive_ &= !sprite.material.is_visible || sprite.material.blend.only_adds_light();
    for (const EmitterSpec& child : spec.children) load(child, assets, limits);
}

void Scene::add_sprites(const Simulation& simulation, DrawList& sprites) const {
    sprites.reserve(sprites.size() + simulation.counts().particles);
    double shared_order = -static_cast<double>(simulation.nodes().size()) - 1;
    for (const Node& node : simulation.nodes()) {
        ++shared_order;
        if (!node.spec.sprite.material.is_visible) continue;
        const Texture& texture = node.spec.sprite.texture ? textures_.at(*node.spec.sprite.texture) : white_;
        for (const Emitter& emitter : node.instances) {
            for_each_batch(
                emitter, [&](const Batch& batch) { add_batch(node, texture, shared_order, batch, sprites); });
        }
    }
}

}  // namespace nebula

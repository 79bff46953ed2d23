// Turns three-nebula's particles into sprites, as its SpriteRenderer does.
#include <cmath>

#include "libnebula/kinds/classic/point_painter.hpp"
#include "libnebula/kinds/classic/tree.hpp"

namespace nebula::classic {
namespace {

void paint_sprites(const ClassicEmitter& spec, const Texture& texture, const Simulation& simulation,
                   const Node& node, DrawItems& items) {
    const SpriteSpec& sprite = node.spec.sprite;
    const Material& material = sprite.material;
    const bool has_own_material = sprite.has_alpha || sprite.has_colour;
    const double shared_rotation = Tree::of(simulation, node.spec).sprite_pools().shared_rotation(node.spec);
    // A material that all the emitter's sprites share was made before any sprite's own.
    const double shared_order =
        static_cast<double>(node.spec.index) - static_cast<double>(simulation.nodes().size());
    for_each_particle(simulation, node, [&](const Batch& batch, std::size_t i) {
        const Vec3 position = batch.vector(Channel::x, i);
        // Scale has already multiplied the radius, so size goes with its square.
        const double side = std::abs(batch[Channel::scale][i] * batch[Channel::radius][i]);
        const double rotation =
            spec.fixed_rotation.value_or(has_own_material ? batch[Channel::rz][i] : shared_rotation);
        if (!can_be_placed(position, side, rotation)) return;
        const Vec3 colour = sprite.has_colour ? batch.vector(Channel::r, i)
                                              : Vec3{material.colour.r, material.colour.g, material.colour.b};
        const double object = batch[kSpriteObject][i];
        items.sprites.push_back(
            {.position = position,
             .side = side,
             .rotation = static_cast<float>(rotation),
             .colour = usable(colour),
             .opacity = usable(sprite.has_alpha ? batch[Channel::alpha][i] : material.opacity),
             .material = &material,
             .texture = &texture,
             .order = {object, has_own_material ? object : shared_order, items.size()}});
    });
}

}  // namespace

void ClassicEmitter::add_gpu_look(Scene& scene) const {
    scene.shared_painter<PointPainter>().add(*this, scene);
}

void ClassicEmitter::add_sprites(Scene& scene) const {
    if (sprite_source == SpriteSource::foreign_body) {
        fail(codes::kBodyNotDrawable, "this body is no three.js object, so the browser's renderer throws",
             "give the initializer a \"texture\"", sprite.pointer);
    }
    const Texture& texture = scene.textures().image(sprite.texture, sprite.material, sprite.pointer);
    scene.add_sprite_painter(
        *this, [this, &texture](const Simulation& simulation, const Node& node, DrawItems& items) {
            paint_sprites(*this, texture, simulation, node, items);
        });
}

}  // namespace nebula::classic

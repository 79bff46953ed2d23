// Turns three-nebula's particles into sprites, as its SpriteRenderer does.
#include "libnebula/kinds/classic/tree.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {
namespace {

void paint_sprites(const ClassicEmitter& spec, const Texture* texture, const Simulation& simulation,
                   const Node& node, DrawItems& items) {
    const SpriteSpec& sprite = node.spec.sprite;
    const Material& material = sprite.material;
    const bool has_own_material = sprite.has_alpha || sprite.has_colour;
    const double shared_rotation = Tree::of(simulation, node.spec).sprite_pools().shared_rotation(node.spec);
    // A material that all the emitter's sprites share was made before any sprite's own.
    const double shared_order =
        static_cast<double>(node.spec.index) - static_cast<double>(simulation.nodes().size());
    const bool turns_each = has_own_material && !spec.fixed_rotation;

    for_each_batch(simulation, node, [&](const Batch& batch) {
        using enum Channel;
        Block sides, rotations, reds, greens, blues, opacities;
        const auto column = [&](bool is_own, Channel own, double shared, Block& room) -> const double* {
            if (is_own) return batch[own];
            kernels::fill(room.data(), batch.count, shared);
            return room.data();
        };
        // Scale has already multiplied the radius, so size goes with its square.
        kernels::multiply(batch[scale], batch[radius], batch.count, sides.data());
        items.add(
            {.count = batch.count,
             .position = {batch[x], batch[y], batch[z]},
             .width = sides.data(),
             .height = nullptr,
             .rotation = column(turns_each, rz, spec.fixed_rotation.value_or(shared_rotation), rotations),
             .colour = {column(sprite.has_colour, r, material.colour.r, reds),
                        column(sprite.has_colour, g, material.colour.g, greens),
                        column(sprite.has_colour, b, material.colour.b, blues)},
             .opacity = column(sprite.has_alpha, alpha, material.opacity, opacities),
             .material = &material,
             .textures = {&texture, 1},
             .objects = batch[kSpriteObject],
             .material_order = has_own_material ? std::nullopt : std::optional(shared_order)});
    });
}

}  // namespace

void ClassicEmitter::add_sprites(Scene& scene) const {
    if (sprite_source == SpriteSource::foreign_body) {
        fail(codes::kBodyNotDrawable, "this body is no three.js object, so the browser's renderer throws",
             "give the initializer a \"texture\"", sprite.pointer);
    }
    const Texture& texture = scene.textures().image(sprite.texture, sprite.material, sprite.pointer);
    scene.add_sprite_painter(
        *this, [this, &texture](const Simulation& simulation, const Node& node, DrawItems& items) {
            paint_sprites(*this, &texture, simulation, node, items);
        });
}

}  // namespace nebula::classic

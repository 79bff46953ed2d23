#include <fmt/format.h>

#include <algorithm>

#include "libnebula/draw/sprite_queue.hpp"
#include "libnebula/kinds/lempo/channels.hpp"
#include "libnebula/kinds/lempo/shapes.hpp"

namespace nebula::lempo {
namespace {

// For a radius of 1. An image has its own size at a diameter of 64.
SizedTexture image_of(const State& state, const Material& material, Textures& textures) {
    if (state.image) {
        const Texture& texture = textures.image(state.image, material, state.image_pointer);
        const Size size = textures.size_of(state.image, state.image_pointer);
        return {&texture, size.width / 32.0, size.height / 32.0};
    }
    const Texture& texture = textures.generated(fmt::format("lempo/{}", name_of(kShapeNames, state.shape)),
                                                [&] { return draw_shape(state.shape); });
    return {&texture, side_of_shape(state.shape), side_of_shape(state.shape)};
}

// Every slot has a particle, which overwrites what is left of the last painting.
void list_by_slot(const Simulation& simulation, const Node& node, double down,
                  std::vector<ShownParticle>& particles) {
    using enum Channel;
    particles.resize(node.live_particles);
    for_each_particle(simulation, node, [&](const Batch& batch, std::size_t i) {
        particles[static_cast<std::size_t>(batch[kSlot][i])] = {
            .position = in_scene(node.spec, down, batch, i),
            .colour = batch.vector(r, i),
            .alpha = batch[alpha][i],
            .rotation = batch[rz][i],
            .radius = batch[radius][i],
            .age = batch[age][i]};
    });
}

// One shape fades into the next through the middle half of a segment, so a particle has up to two sprites.
// `images` has one for each state.
void add_sprites_of(const ShownParticle& particle, const Lifecycle& lifecycle,
                    std::span<const SizedTexture> images, SpriteQueue& queue) {
    const Moment moment = lifecycle.at(particle.age);
    const auto from = static_cast<std::size_t>(&moment.from - lifecycle.states.data());
    const bool changes_shape = images[from].texture != images[from + 1].texture;
    const double morph = changes_shape ? std::clamp((moment.fraction - 0.25) / 0.5, 0.0, 1.0) : 0;
    if (morph != 1) queue.add(particle, images[from], 1 - morph);
    if (morph != 0) queue.add(particle, images[from + 1], morph);
}

}  // namespace

std::vector<SpriteImage> LempoEmitter::sprite_images() const {
    std::vector<SpriteImage> images;
    images.reserve(lifecycle.states.size());
    for (const State& state : lifecycle.states)
        images.push_back({state.image, state.image ? "" : std::string(name_of(kShapeNames, state.shape))});
    return images;
}

// An image's pixels set the size of its sprite, and the format has nothing else that does so for it alone.
bool LempoEmitter::lets_shrink(const AssetRef& asset, std::uint32_t /*divisor*/) const {
    return std::none_of(lifecycle.states.begin(), lifecycle.states.end(),
                        [&](const State& state) { return state.image == asset; });
}

void LempoEmitter::add_sprites(Scene& scene) const {
    std::vector<SizedTexture> images;
    images.reserve(lifecycle.states.size());
    for (const State& state : lifecycle.states)
        images.push_back(image_of(state, sprite.material, scene.textures()));

    scene.add_sprite_painter(*this, [this, down = scene.down(), images](const Simulation& simulation,
                                                                        const Node& node, DrawItems& items) {
        list_by_slot(simulation, node, down, items.scratch.particles);
        SpriteQueue queue(sprite.material, items);
        for (const ShownParticle& particle : items.scratch.particles)
            add_sprites_of(particle, lifecycle, images, queue);
        queue.flush();
    });
}

}  // namespace nebula::lempo

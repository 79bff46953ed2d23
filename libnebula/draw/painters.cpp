#include "libnebula/draw/painters.hpp"

#include <algorithm>

#include "libnebula/core/errors.hpp"
#include "libnebula/draw/shapes.hpp"
#include "libnebula/sim/kinds/lempo_channels.hpp"

namespace nebula {
namespace {

// A texture, and its size at a scale of 1.
struct Costume {
    const Texture* texture;
    double width, height;
};

// It is drawn over what is already in the list, where their depths are the same.
void add_plain(const EmitterSpec& spec, double down, const Batch& batch, std::size_t i,
               const Costume& costume, double opacity, DrawList& list) {
    const Vec3 position = in_scene(spec, down, batch.vector(Channel::x, i));
    const double side = std::max(std::abs(costume.width), std::abs(costume.height));
    if (!can_be_placed(position, costume.width + costume.height, batch[Channel::rz][i]) || side == 0) return;
    const auto order = static_cast<double>(list.size());
    list.push_back({position,
                    side,
                    static_cast<float>(batch[Channel::rz][i]),
                    usable(batch.vector(Channel::r, i)),
                    usable(batch[Channel::alpha][i] * opacity),
                    &spec.sprite.material,
                    costume.texture,
                    order,
                    order,
                    {static_cast<float>(costume.width / side), static_cast<float>(costume.height / side)}});
}

Costume costume_of(const EmitterSpec& spec, const std::optional<modules::Frame>& frame, Textures& textures) {
    const modules::Atlas& atlas = spec.modules->atlas;
    const Texture& texture =
        textures.image(spec.sprite.texture, spec.sprite.material, spec.sprite.pointer, frame);
    if (atlas.sprite_size) return {&texture, atlas.sprite_size->x, atlas.sprite_size->y};
    const Size own{texture.mipmap(0).width, texture.mipmap(0).height};
    const Size size = atlas.sizes_by_frame ? own : atlas.texture_size.value_or(own);
    return {&texture, static_cast<double>(size.width), static_cast<double>(size.height)};
}

// For a radius of 1. An image has its own size at a diameter of 64.
Costume costume_of(const EmitterSpec& spec, const lempo::State& state, Textures& textures) {
    if (!state.image)
        return {&textures.shape(state.shape), side_of_shape(state.shape), side_of_shape(state.shape)};
    const Texture& texture = textures.image(state.image, spec.sprite.material, state.image_pointer);
    return {&texture, texture.mipmap(0).width / 32.0, texture.mipmap(0).height / 32.0};
}

}  // namespace

Painter stock_painter(const EmitterSpec& spec, Textures& textures) {
    const SpriteSpec& sprite = spec.sprite;
    if (sprite.source == SpriteSpec::Source::foreign_body) {
        fail(codes::kBodyNotDrawable, "this body is no three.js object, so the browser's renderer throws",
             "give the initializer a \"texture\"", sprite.pointer);
    }
    const Material& material = sprite.material;
    const Texture& texture = textures.image(sprite.texture, material, sprite.pointer);
    return [&sprite, &material, &texture](const Node& node, double shared_order, DrawList& list) {
        const bool has_own_material = sprite.has_alpha || sprite.has_colour;
        for_each_particle(node, [&](const Batch& batch, std::size_t i) {
            const Vec3 position = batch.vector(Channel::x, i);
            // Scale has already multiplied the radius, so size goes with its square.
            const double side = std::abs(batch[Channel::scale][i] * batch[Channel::radius][i]);
            const double rotation = has_own_material ? batch[Channel::rz][i] : node.sprites->shared_rotation;
            if (!can_be_placed(position, side, rotation)) return;
            const Vec3 colour = sprite.has_colour
                                    ? batch.vector(Channel::r, i)
                                    : Vec3{material.colour.r, material.colour.g, material.colour.b};
            const double object = batch[Channel::sprite][i];
            list.push_back({position, side, static_cast<float>(rotation), usable(colour),
                            usable(sprite.has_alpha ? batch[Channel::alpha][i] : material.opacity), &material,
                            &texture, object, has_own_material ? object : shared_order});
        });
    };
}

Painter modules_painter(const EmitterSpec& spec, double down, Textures& textures) {
    const modules::Atlas& atlas = spec.modules->atlas;
    std::vector<Costume> costumes;
    // A size is unknown only for an image that does not decode, which the whole of it then shows.
    if (atlas.frames.empty() || !atlas.texture_size)
        costumes.push_back(costume_of(spec, std::nullopt, textures));
    for (const modules::Frame& frame : atlas.frames) costumes.push_back(costume_of(spec, frame, textures));
    return [&spec, &atlas, down, costumes](const Node& node, double, DrawList& list) {
        for_each_particle(node, [&](const Batch& batch, std::size_t i) {
            const auto [texture, width, height] = costumes[atlas.frame_at(batch[Channel::frame][i])];
            add_plain(spec, down, batch, i,
                      {texture, width * batch[Channel::scale][i], height * batch[Channel::radius][i]}, 1,
                      list);
        });
    };
}

Painter lempo_painter(const EmitterSpec& spec, double down, Textures& textures) {
    const lempo::Timeline& timeline = spec.lempo->timeline;
    std::vector<Costume> costumes;
    costumes.reserve(timeline.states.size());
    for (const lempo::State& state : timeline.states) costumes.push_back(costume_of(spec, state, textures));
    return [&spec, &timeline, down, costumes](const Node& node, double, DrawList& list) {
        std::vector<DrawList> by_slot(node.live_particles);
        for_each_particle(node, [&](const Batch& batch, std::size_t i) {
            const lempo::Moment moment = timeline.at(batch[Channel::age][i]);
            const Costume* pair = &costumes[static_cast<std::size_t>(&moment.from - timeline.states.data())];
            // One shape fades into the next through the middle half of a segment.
            const double morph =
                pair[0].texture == pair[1].texture ? 0 : std::clamp((moment.fraction - 0.25) / 0.5, 0.0, 1.0);
            const double radius = batch[Channel::radius][i];
            for (const auto& [costume, opacity] :
                 {std::pair(pair[0], 1 - morph), std::pair(pair[1], morph)}) {
                if (opacity == 0) continue;
                add_plain(spec, down, batch, i,
                          {costume.texture, costume.width * radius, costume.height * radius}, opacity,
                          by_slot[static_cast<std::size_t>(batch[lempo::kSlot][i])]);
            }
        });
        for (const DrawList& own : by_slot) {
            for (Sprite sprite : own) {
                sprite.object_order = static_cast<double>(list.size());
                list.push_back(sprite);
            }
        }
    };
}

}  // namespace nebula

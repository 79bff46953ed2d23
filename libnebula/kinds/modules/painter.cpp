#include <fmt/core.h>

#include "libnebula/kinds/modules/spec.hpp"

namespace nebula::modules {
namespace {

// At a scale of 1. With no frame it is the whole texture.
SizedTexture image_of(const ModulesEmitter& emitter, const std::optional<Region>& frame, Textures& textures) {
    const FrameSheet& sheet = emitter.sheet;
    const SpriteSpec& sprite = emitter.sprite;
    const Texture& texture = textures.image(sprite.texture, sprite.material, sprite.pointer, frame);
    if (sheet.sprite_size) return {&texture, sheet.sprite_size->x, sheet.sprite_size->y};
    const Size own =
        frame ? Size{frame->width, frame->height} : textures.size_of(sprite.texture, sprite.pointer);
    const Size size = sheet.sizes_by_frame ? own : sheet.texture_size.value_or(own);
    return {&texture, static_cast<double>(size.width), static_cast<double>(size.height)};
}

std::string describe_size(const FrameSheet& sheet) {
    if (sheet.sprite_size) return fmt::format("size {}x{}", sheet.sprite_size->x, sheet.sprite_size->y);
    return sheet.sizes_by_frame ? "sized by frame" : "";
}

}  // namespace

std::vector<SpriteImage> ModulesEmitter::sprite_images() const {
    const std::string size = describe_size(sheet);
    if (sheet.frames.empty()) return {{sprite.texture, size}};
    std::vector<SpriteImage> images;
    images.reserve(sheet.frames.size());
    for (const Region& frame : sheet.frames) {
        images.push_back({sprite.texture, fmt::format("frame {},{} {}x{}{}{}", frame.x, frame.y, frame.width,
                                                      frame.height, size.empty() ? "" : ", ", size)});
    }
    return images;
}

void ModulesEmitter::add_sprites(Scene& scene) const {
    std::vector<SizedTexture> images;
    // A size is unknown only for an image that does not decode, which asking for the whole of it then
    // reports.
    if (sheet.frames.empty() || !sheet.texture_size)
        images.push_back(image_of(*this, std::nullopt, scene.textures()));
    for (const Region& frame : sheet.frames) images.push_back(image_of(*this, frame, scene.textures()));

    scene.add_sprite_painter(*this, [this, down = scene.down(), images](const Simulation& simulation,
                                                                        const Node& node, DrawItems& items) {
        for_each_particle(simulation, node, [&](const Batch& batch, std::size_t i) {
            const SizedTexture image =
                images[sheet.frame_at(batch[Channel::frame][i])].scaled(batch[kScaleX][i], batch[kScaleY][i]);
            if (const std::optional<Sprite> shown = plain_sprite(*this, down, batch, i, image))
                add_on_top(*shown, items);
        });
    });
}

}  // namespace nebula::modules

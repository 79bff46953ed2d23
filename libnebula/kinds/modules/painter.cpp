#include <fmt/core.h>

#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/kinds/modules/spec.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::modules {
namespace {

// A frame as it is drawn at a scale of 1.
struct Cutout {
    SizedTexture image;  // upright
    Vec2 offset{};       // from the particle
    bool is_rotated = false;
};

SizedTexture whole_texture(const ModulesEmitter& emitter, Textures& textures) {
    const SpriteSpec& sprite = emitter.sprite;
    const Texture& texture = textures.image(sprite.texture, sprite.material, sprite.pointer);
    const Size own = textures.size_of(sprite.texture, sprite.pointer);
    const Vec2 size = emitter.sheet.sprite_size.value_or(Vec2{1.0 * own.width, 1.0 * own.height});
    return {&texture, size.x, size.y};
}

Cutout cutout_of(const ModulesEmitter& emitter, const Frame& frame, Textures& textures) {
    const FrameSheet& sheet = emitter.sheet;
    const Region& region = frame.region;
    // This reports an image that does not decode.
    const Size page = textures.size_of(frame.texture, frame.pointer);
    const Size usual = sheet.sizes_by_frame ? frame.whole : page;
    const Vec2 size = sheet.sprite_size.value_or(
        Vec2{usual.width / frame.pixels_per_unit, usual.height / frame.pixels_per_unit});
    const auto across = [&](double pixels) { return size.x * (pixels / frame.whole.width); };
    const auto down = [&](double pixels) { return size.y * (pixels / frame.whole.height); };
    const Size trimmed =
        frame.is_rotated ? Size{region.height, region.width} : Size{region.width, region.height};
    const Texture& texture = textures.image(frame.texture, emitter.sprite.material, frame.pointer, region);
    return {{&texture, across(trimmed.width), down(trimmed.height)},
            {across(frame.offset.x), down(frame.offset.y)},
            frame.is_rotated};
}

// The columns of a batch's sprites that depend on their images. `y` is as in the scene.
struct Shapes {
    const double *x, *y, *width, *height, *rotation;
    std::span<const Texture* const> textures;
};

void add_shapes(const EmitterSpec& spec, const Batch& batch, const Shapes& shapes, DrawItems& items) {
    using enum Channel;
    items.add({.count = batch.count,
               .position = {shapes.x, shapes.y, batch[lift]},
               .width = shapes.width,
               .height = shapes.height,
               .rotation = shapes.rotation,
               .colour = {batch[r], batch[g], batch[b]},
               .opacity = batch[alpha],
               .material = &spec.sprite.material,
               .textures = shapes.textures});
}

void paint_whole(const EmitterSpec& spec, const SizedTexture& image, double down, const Batch& batch,
                 DrawItems& items) {
    Block ys, widths, heights;
    kernels::scale(batch[Channel::y], batch.count, down, ys.data());
    kernels::scale(batch[kScaleX], batch.count, image.width, widths.data());
    kernels::scale(batch[kScaleY], batch.count, image.height, heights.data());
    const Shapes shapes{.x = batch[Channel::x],
                        .y = ys.data(),
                        .width = widths.data(),
                        .height = heights.data(),
                        .rotation = batch[Channel::rz],
                        .textures = {&image.texture, 1}};
    add_shapes(spec, batch, shapes, items);
}

// From a particle to the middle of what is left of its trimmed frame.
Vec2 offset_of(const Cutout& cutout, const Batch& batch, std::size_t i) {
    const double x = cutout.offset.x * batch[kScaleX][i], y = cutout.offset.y * batch[kScaleY][i];
    const double cos = exact::cos(batch[Channel::rz][i]), sin = exact::sin(batch[Channel::rz][i]);
    return {x * cos + y * sin, y * cos - x * sin};
}

void paint_frames(const ModulesEmitter& emitter, std::span<const Cutout> cutouts, double down,
                  const Batch& batch, DrawItems& items) {
    Block xs, ys, widths, heights, rotations;
    std::array<const Texture*, kBatchSize> textures;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Cutout& cutout = cutouts[emitter.sheet.frame_at(batch[Channel::frame][i])];
        textures[i] = cutout.image.texture;
        xs[i] = batch[Channel::x][i];
        ys[i] = batch[Channel::y][i] * down;
        widths[i] = cutout.image.width * batch[kScaleX][i];
        heights[i] = cutout.image.height * batch[kScaleY][i];
        rotations[i] = batch[Channel::rz][i];
        if (cutout.is_rotated) {
            std::swap(widths[i], heights[i]);
            // In floats, as a Sprite holds it. A sum of doubles would round differently, and move goldens.
            rotations[i] = static_cast<float>(rotations[i]) + std::numbers::pi_v<float> / 2;
        }
        if (cutout.offset != Vec2{}) {
            const Vec2 offset = offset_of(cutout, batch, i);
            xs[i] += offset.x;
            ys[i] += offset.y * down;
        }
    }
    const Shapes shapes{.x = xs.data(),
                        .y = ys.data(),
                        .width = widths.data(),
                        .height = heights.data(),
                        .rotation = rotations.data(),
                        .textures = {textures.data(), batch.count}};
    add_shapes(emitter, batch, shapes, items);
}

template <typename PaintBatch>
Painter batch_by_batch(PaintBatch paint) {
    return [paint](const Simulation& simulation, const Node& node, DrawItems& items) {
        for_each_batch(simulation, node, [&](const Batch& batch) { paint(batch, items); });
    };
}

std::string describe_size(const FrameSheet& sheet) {
    if (sheet.sprite_size) return fmt::format("size {}x{}", sheet.sprite_size->x, sheet.sprite_size->y);
    return sheet.sizes_by_frame ? "sized by frame" : "";
}

std::string describe(const Frame& frame) {
    const Region& region = frame.region;
    std::string words = fmt::format("frame {},{} {}x{}", region.x, region.y, region.width, region.height);
    if (frame.pixels_per_unit != 1) words += fmt::format(" @{}x", frame.pixels_per_unit);
    if (frame.is_plain()) return words;
    return fmt::format("{}{} at {},{} in {}x{}", words, frame.is_rotated ? " rotated" : "", frame.offset.x,
                       frame.offset.y, frame.whole.width, frame.whole.height);
}

}  // namespace

std::vector<SpriteImage> ModulesEmitter::sprite_images() const {
    const std::string size = describe_size(sheet);
    if (sheet.frames.empty()) return {{sprite.texture, size}};
    std::vector<SpriteImage> images;
    images.reserve(sheet.frames.size());
    for (const Frame& frame : sheet.frames)
        images.push_back({frame.texture, describe(frame) + (size.empty() ? "" : ", ") + size});
    return images;
}

void ModulesEmitter::add_sprites(Scene& scene) const {
    const double down = scene.down();
    if (sheet.frames.empty()) {
        const SizedTexture image = whole_texture(*this, scene.textures());
        const auto paint = [this, image, down](const Batch& batch, DrawItems& items) {
            paint_whole(*this, image, down, batch, items);
        };
        return scene.add_sprite_painter(*this, batch_by_batch(paint));
    }
    std::vector<Cutout> cutouts;
    cutouts.reserve(sheet.frames.size());
    for (const Frame& frame : sheet.frames) cutouts.push_back(cutout_of(*this, frame, scene.textures()));
    const auto paint = [this, cutouts, down](const Batch& batch, DrawItems& items) {
        paint_frames(*this, cutouts, down, batch, items);
    };
    scene.add_sprite_painter(*this, batch_by_batch(paint));
}

}  // namespace nebula::modules

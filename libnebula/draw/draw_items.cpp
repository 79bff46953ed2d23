#include "libnebula/draw/draw_items.hpp"

#include "libnebula/core/exact_math.hpp"
#include "libnebula/draw/painter.hpp"

namespace nebula {
namespace {

void set_size(Sprite& sprite, double width, double height) {
    sprite.side = std::max(std::abs(width), std::abs(height));
    sprite.stretch = {static_cast<float>(width / sprite.side), static_cast<float>(height / sprite.side)};
}

Sprite sprite_at(const SpriteBatch& batch, std::size_t i, DrawOrder on_top) {
    const double object = batch.objects != nullptr ? batch.objects[i] : on_top.object;
    Sprite sprite{.position = batch.position_of(i),
                  .side = std::abs(batch.width[i]),
                  .rotation = static_cast<float>(batch.rotation[i]),
                  .colour = usable(Vec3{batch.colour[0][i], batch.colour[1][i], batch.colour[2][i]}),
                  .opacity = usable(batch.opacity[i]),
                  .material = batch.material,
                  .texture = batch.texture_of(i),
                  .order = {object, batch.material_order.value_or(object), on_top.sequence}};
    if (batch.height != nullptr) set_size(sprite, batch.width[i], batch.height[i]);
    return sprite;
}

}  // namespace

bool SpriteBatch::is_drawn(std::size_t i) const {
    if (height == nullptr) return can_be_placed(position_of(i), width[i], rotation[i]);
    // With neither width nor height, set_size() would divide by zero.
    const bool has_size = width[i] != 0 || height[i] != 0;
    return has_size && can_be_placed(position_of(i), width[i] + height[i], rotation[i]);
}

void Tinter::switch_to(const Material& material) {
    last_ = &material;
    const bool is_encoded = material.is_plain || material.skips_encoding;
    const auto factor = [is_encoded](double linear) {
        if (!is_encoded || linear == 1) return static_cast<float>(linear);
        return static_cast<float>(linear < 1 ? encode_srgb(linear) : exact::pow(linear, kEncodeExponent));
    };
    factors_ = {factor(tint_.r), factor(tint_.g), factor(tint_.b)};
}

void DrawItems::add(const SpriteBatch& batch) {
    if (sink != nullptr) return sink->take(batch);
    for (std::size_t i = 0; i < batch.count; ++i) {
        if (batch.is_drawn(i)) sprites.push_back(sprite_at(batch, i, on_top()));
    }
}

void DrawItems::clear() {
    sprites.clear();
    points.clear();
    strips.clear();
    sections.clear();
    diverted = 0;
}

void DrawItems::tint(const Rgb& by) {
    if (by.r == 1 && by.g == 1 && by.b == 1) return;
    Tinter tinter(by);
    for (Sprite& sprite : sprites) tinter.apply(sprite.colour, *sprite.material);
    for (Point& point : points) tinter.apply(point.colour, kPointMaterial);
    for (const Strip& strip : strips) {
        for (std::size_t i = 0; i < strip.count; ++i)
            tinter.apply(sections[strip.first + i].colour, *strip.material);
    }
}

}  // namespace nebula

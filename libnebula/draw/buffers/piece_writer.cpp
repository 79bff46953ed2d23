#include "libnebula/draw/buffers/piece_writer.hpp"

#include "libnebula/draw/strip_sides.hpp"

namespace nebula {
namespace {

// More than one system ever makes, so that at equal depth a later system is drawn over an earlier one.
constexpr double kObjectsPerSystem = 0x1p32;

std::array<float, 3> narrowed(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

// A flat scene has y down, and a stage has it up.
void put_on_stage(DrawItems& items, const Staging& staging, bool is_flat) {
    const Quaternion turn = turn_of(staging.placement);
    const Vec3 x = rotated({staging.scale, 0, 0}, turn);
    const Vec3 y = rotated({0, is_flat ? -staging.scale : staging.scale, 0}, turn);
    const Vec3 z = rotated({0, 0, staging.scale}, turn);
    const auto staged = [&](Vec3 at) { return x * at.x + y * at.y + z * at.z + staging.placement.position; };
    for (Sprite& sprite : items.sprites) {
        sprite.position = staged(sprite.position);
        sprite.side *= staging.scale;
    }
    for (CrossSection& section : items.sections) {
        section.position = staged(section.position);
        section.width *= staging.scale;
    }
}

}  // namespace

void PieceWriter::begin(const Camera& camera) {
    Camera upright = camera;
    upright.is_y_down = false;
    view_ = View(upright, {1, 1});
    back_ = normalized(camera.eye - camera.target);
    pieces_.clear();
    records_.clear();
    first_object_ = 0;
    needs_depth_ = false;
}

void PieceWriter::add(DrawItems& items, const Staging& staging, bool is_flat) {
    if (is_flat || staging.scale != 1 || staging.placement != Placement())
        put_on_stage(items, staging, is_flat);
    add_sprites(items.sprites);
    for (const Strip& strip : items.strips) add_strip(strip, items.sections_of(strip), is_flat);
    first_object_ += kObjectsPerSystem;
}

void PieceWriter::add_sprites(std::span<const Sprite> sprites) {
    for (const Sprite& sprite : sprites) {
        const Material& material = *sprite.material;
        const auto side = static_cast<float>(sprite.side);
        const auto [red, green, blue] = sprite.colour;
        needs_depth_ |= !material.is_transparent;
        pieces_.push_back({view_.sort_key(sprite.position), first_object_ + sprite.order.object,
                           sprite.order.material, &material, &sprite.texture->source(),
                           static_cast<std::uint32_t>(records_.size()), 1});
        records_.push_back({.position = narrowed(sprite.position),
                            .style = 0,
                            .shape = {side * sprite.stretch[0], side * sprite.stretch[1], sprite.rotation},
                            .extra = static_cast<float>(material.alpha_test),
                            .colour = {red, green, blue, sprite.opacity}});
    }
}

void PieceWriter::add_strip(const Strip& strip, std::span<const CrossSection> sections, bool is_flat) {
    needs_depth_ |= strip.material->writes_depth;
    pieces_.push_back({sort_key_of(sections, view_), first_object_ + strip.order.object, strip.order.material,
                       strip.material, &strip.texture->source(), static_cast<std::uint32_t>(records_.size()),
                       static_cast<std::uint32_t>(sections.size())});
    // A flat scene's strips all face one way, so that they stay in its plane.
    const auto towards_eye = [&](Vec3 from) { return is_flat ? back_ : view_.towards_eye(from); };
    const auto add_record = [&](const CrossSection& section, Vec3 to_left) {
        const auto [red, green, blue] = section.colour;
        records_.push_back({.position = narrowed(section.position),
                            .style = DrawRecord::kStrip,
                            .shape = narrowed(to_left),
                            .extra = section.along,
                            .colour = {red, green, blue, section.opacity}});
    };
    for_each_side(sections, strip.material->smoothing, towards_eye, add_record);
    records_.back().style += DrawRecord::kEndsStrip;
}

}  // namespace nebula

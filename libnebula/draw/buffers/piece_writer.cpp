#include "libnebula/draw/buffers/piece_writer.hpp"

#include <algorithm>
#include <utility>

#include "libnebula/draw/buffers/sprite_records.hpp"
#include "libnebula/draw/strip_sides.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula {
namespace {

// More than one system ever makes, so that at equal depth a later system is drawn over an earlier one.
constexpr double kObjectsPerSystem = 0x1p32;

std::array<float, 3> narrowed(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

}  // namespace

void PieceWriter::begin(const Camera& camera) {
    Camera upright = camera;
    upright.is_y_down = false;
    view_ = View(upright, {1, 1});
    back_ = normalized(camera.eye - camera.target);
    pieces_.clear();
    written_ = 0;
    first_object_ = 0;
    needs_depth_ = false;
    are_records_lent_ = false;
}

DrawItems& PieceWriter::begin_system(const Staging& staging, const Rgb& tint, bool is_flat) {
    if (std::exchange(are_records_lent_, false)) {
        lent_records_.swap(records_);
        records_.resize(lent_records_.size());
        std::copy_n(lent_records_.begin(), written_, records_.begin());
    }
    stage_ = Stage(staging, is_flat);
    tinter_ = Tinter(tint);
    is_flat_ = is_flat;
    items_.clear();
    items_.sink = this;
    return items_;
}

void PieceWriter::finish_system() {
    make_room(items_.sections.size());
    for (const Strip& strip : items_.strips)
        write_strip(strip, std::span(items_.sections).subspan(strip.first, strip.count));
    first_object_ += kObjectsPerSystem;
}

void PieceWriter::make_room(std::size_t records) {
    const std::size_t needed = written_ + records + kMaxLanes;
    if (needed <= records_.size()) return;
    const std::size_t roomy = needed + needed / 2;
    records_.resize(roomy);
    depths_.resize(roomy);
    objects_.resize(roomy);
}

void PieceWriter::take(const SpriteBatch& sprites) {
    make_room(sprites.count);
    const RecordSetting setting{stage_, view_, tinter_.factors_for(*sprites.material)};
    const bool are_all_drawn = write_records(sprites, setting, &records_[written_], &depths_[written_]);
    if (are_all_drawn) {
        keep_all(sprites);
    } else {
        keep_drawn(sprites);
    }
}

void PieceWriter::keep_all(const SpriteBatch& sprites) {
    for (std::size_t first = 0; first < sprites.count;) {
        const std::size_t count = sprites.run_from(first);
        keep(sprites, first, count);
        first += count;
    }
}

void PieceWriter::keep_drawn(const SpriteBatch& sprites) {
    const std::size_t first_record = written_;
    for (std::size_t i = 0; i < sprites.count; ++i) {
        if (!sprites.is_drawn(i)) continue;
        records_[written_] = records_[first_record + i];
        depths_[written_] = depths_[first_record + i];
        keep(sprites, i, 1);
    }
}

void PieceWriter::keep(const SpriteBatch& sprites, std::size_t first, std::size_t count) {
    double* const objects = &objects_[written_];
    if (sprites.objects != nullptr) {
        std::copy_n(sprites.objects + first, count, objects);
    } else {
        const double on_top = items_.on_top().object;
        for (int i = 0; i < static_cast<int>(count); ++i) objects[i] = on_top + i;
    }

    const Material* const material = sprites.material;
    const TextureSource* const texture = &sprites.texture_of(first)->source();
    const auto is_alike = [&](const Piece& last) {
        return last.material == material && last.texture == texture && last.first_object == first_object_;
    };
    if (pieces_.empty() || !is_alike(pieces_.back())) {
        needs_depth_ |= !material->is_transparent;
        // Built in place: with frames nearly every sprite starts a piece, and a copy from the stack stalls.
        pieces_.emplace_back() = {
            material, texture, written_, 0, false, first_object_, sprites.material_order};
    }
    pieces_.back().count += static_cast<std::uint32_t>(count);
    written_ += static_cast<std::uint32_t>(count);
    items_.diverted += count;
}

void PieceWriter::write_strip(const Strip& strip, std::span<CrossSection> sections) {
    for (CrossSection& section : sections) {
        section.position = stage_.place(section.position);
        section.width *= stage_.scale;
        tinter_.apply(section.colour, *strip.material);
    }
    depths_[written_] = sort_key_of(sections, view_);
    objects_[written_] = strip.order.object;
    // A flat scene's strips all face one way, so that they stay in its plane.
    const auto towards_eye = [&](Vec3 from) { return is_flat_ ? back_ : view_.towards_eye(from); };
    DrawRecord* next = &records_[written_];
    const auto add_record = [&](const CrossSection& section, Vec3 to_left) {
        const auto [red, green, blue] = section.colour;
        *next++ = {.position = narrowed(section.position),
                   .style = 0,
                   .shape = narrowed(to_left),
                   .extra = section.along,
                   .colour = {red, green, blue, section.opacity}};
    };
    for_each_side(sections, strip.material->smoothing, towards_eye, add_record);

    needs_depth_ |= strip.material->writes_depth;
    const auto count = static_cast<std::uint32_t>(sections.size());
    pieces_.push_back({strip.material, &strip.texture->source(), written_, count, true, first_object_});
    written_ += count;
}

}  // namespace nebula

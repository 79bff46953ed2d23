#include "libnebula/draw/buffers/call_planner.hpp"

#include <algorithm>

namespace nebula {
namespace {

bool only_adds_light(const Piece& piece) {
    return piece.material->blending == Material::Blending::on && piece.material->blend.only_adds_light();
}

// A rejected blend mode leaves in force the last one that was set: at the start, by the frame before.
Blend blend_at_start(std::span<const Piece> pieces, std::span<const PieceOrder::Entry> order) {
    for (auto entry = order.rbegin(); entry != order.rend(); ++entry) {
        const Material& material = *pieces[entry->piece].material;
        if (material.blending == Material::Blending::on) return material.blend;
    }
    return kOverwrite;
}

}  // namespace

void CallPlanner::plan(PieceWriter& written, bool is_target_opaque) {
    const std::span<const Piece> pieces = written.pieces();
    const std::span<DrawRecord> records = written.lend_records();
    const DrawTarget frame{is_target_opaque, written.needs_depth()};
    const bool order_shows = frame.needs_depth || !std::all_of(pieces.begin(), pieces.end(), only_adds_light);
    const bool needs_sorting = order_shows && !is_in_depth_order(written);
    Order order = needs_sorting ? order_.by_depth(written) : order_.as_given(pieces);
    cut_into_calls(pieces, order, frame);
    const bool can_save_calls = !order_shows && calls_.size() > 1;
    if (!needs_sorting && !can_save_calls) return arrange(pieces, records, order, records);

    if (can_save_calls) {
        order = order_.by_state(pieces);
        cut_into_calls(pieces, order, frame);
    }
    sorted_.resize(records.size());
    arrange(pieces, records, order, sorted_);
}

void CallPlanner::cut_into_calls(std::span<const Piece> pieces, Order order, DrawTarget frame) {
    calls_.clear();
    styles_.resize(order.size());
    Blend in_force = blend_at_start(pieces, order);
    const Piece* last = nullptr;
    Surface surface{};
    std::uint32_t style = 0, filled = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Piece& piece = pieces[order[i].piece];
        const bool is_new_material = last == nullptr || piece.material != last->material;
        if (is_new_material) {
            const Material& material = *piece.material;
            if (material.blending == Material::Blending::on) in_force = material.blend;
            const Blend& blend = material.blending == Material::Blending::off ? kOverwrite : in_force;
            surface = surface_of(material, blend, frame);
        }
        if (is_new_material || piece.texture != last->texture) {
            style = surface.style | join_call(surface.state, piece.texture, filled);
            last = &piece;
        }
        styles_[i] = static_cast<float>(piece.is_strip ? style | DrawRecord::kStrip : style);
        filled += order[i].count;
        calls_.back().count += order[i].count;
    }
}

void CallPlanner::arrange(std::span<const Piece> pieces, std::span<const DrawRecord> from, Order order,
                          std::span<DrawRecord> to) {
    DrawRecord* next = to.data();
    for (std::size_t i = 0; i < order.size(); ++i) {
        const float style = styles_[i];
        for (const DrawRecord& record : from.subspan(order[i].first, order[i].count)) {
            if (next != &record) *next = record;
            next++->style = style;
        }
        if (pieces[order[i].piece].is_strip) next[-1].style += DrawRecord::kEndsStrip;
    }
    records_ = to;
}

std::uint32_t CallPlanner::join_call(const DrawState& state, const TextureSource* texture,
                                     std::uint32_t first) {
    if (!calls_.empty() && calls_.back().state == state) {
        auto& slots = calls_.back().textures;
        for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
            if (slots[slot] == nullptr) slots[slot] = texture;
            if (slots[slot] == texture) return slot;
        }
    }
    calls_.push_back({first, 0, state, {texture}});
    return 0;
}

}  // namespace nebula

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

void CallPlanner::plan(const PieceWriter& written, bool is_target_opaque) {
    const std::span<const Piece> pieces = written.pieces();
    const DrawTarget frame{is_target_opaque, written.needs_depth()};
    const bool order_shows = frame.needs_depth || !std::all_of(pieces.begin(), pieces.end(), only_adds_light);
    fill(written, order_shows ? order_.by_depth(pieces) : order_.as_given(pieces), frame);
    if (!order_shows && calls_.size() > 1) fill(written, order_.by_state(pieces), frame);
}

void CallPlanner::fill(const PieceWriter& written, std::span<const PieceOrder::Entry> order,
                       DrawTarget frame) {
    const std::span<const Piece> pieces = written.pieces();
    calls_.clear();
    records_.resize(written.records().size());

    Blend in_force = blend_at_start(pieces, order);
    const Piece* last = nullptr;
    float style = 0;
    std::uint32_t filled = 0;
    for (const PieceOrder::Entry entry : order) {
        const Piece& piece = pieces[entry.piece];
        if (last == nullptr || piece.material != last->material || piece.texture != last->texture) {
            const Material& material = *piece.material;
            if (material.blending == Material::Blending::on) in_force = material.blend;
            const Blend& blend = material.blending == Material::Blending::off ? kOverwrite : in_force;
            const Surface surface = surface_of(material, blend, frame);
            style = static_cast<float>(surface.style | join_call(surface.state, piece.texture, filled));
            last = &piece;
        }
        for (const DrawRecord& record : written.records().subspan(piece.first, piece.count))
            (records_[filled++] = record).style += style;
        calls_.back().count += piece.count;
    }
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

#pragma once

#include <span>
#include <vector>

#include "libnebula/draw/buffers/piece_order.hpp"
#include "libnebula/draw/buffers/piece_writer.hpp"
#include "libnebula/draw/buffers/surface.hpp"

namespace nebula {

// Puts records in the order of drawing, and cuts them into calls.
class CallPlanner {
public:
    // The records may be the writer's own.
    void plan(PieceWriter& written, bool is_target_opaque);

    std::span<const DrawRecord> records() const { return records_; }
    std::span<const DrawCall> calls() const { return calls_; }

private:
    using Order = std::span<const PieceOrder::Entry>;

    // Fills `calls_`, and `styles_` with one for each entry.
    void cut_into_calls(std::span<const Piece> pieces, Order order, DrawTarget frame);
    // Puts the records in order, with their styles. `to` may be `from` if none moves.
    void arrange(std::span<const Piece> pieces, std::span<const DrawRecord> from, Order order,
                 std::span<DrawRecord> to);
    // Starts a call at the record `first`, unless the last one can take the piece. Returns the texture's
    // slot.
    std::uint32_t join_call(const DrawState& state, const TextureSource* texture, std::uint32_t first);

    PieceOrder order_;
    std::vector<float> styles_;
    std::vector<DrawRecord> sorted_;
    std::span<const DrawRecord> records_;
    std::vector<DrawCall> calls_;
};

}  // namespace nebula

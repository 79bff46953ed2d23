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
    void plan(const PieceWriter& written, bool is_target_opaque);

    std::span<const DrawRecord> records() const { return records_; }
    std::span<const DrawCall> calls() const { return calls_; }

private:
    void fill(const PieceWriter& written, std::span<const PieceOrder::Entry> order, DrawTarget frame);
    // Starts a call at the record `first`, unless the last one can take the piece. Returns the texture's
    // slot.
    std::uint32_t join_call(const DrawState& state, const TextureSource* texture, std::uint32_t first);

    PieceOrder order_;
    std::vector<DrawRecord> records_;
    std::vector<DrawCall> calls_;
};

}  // namespace nebula

// The vector loops that turn a batch of sprites into records.
#pragma once

#include "libnebula/draw/buffers/stage.hpp"
#include "libnebula/draw/sprite_batch.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

struct RecordSetting {
    const Stage& stage;
    const View& view;
    std::array<float, 3> tint;
};

// Writes a record and a depth for each sprite, and may go on to a multiple of kMaxLanes. Returns false when
// some of them may be among those that are not drawn.
bool write_records(const SpriteBatch& sprites, const RecordSetting& setting, DrawRecord* records,
                   double* depths);

}  // namespace nebula

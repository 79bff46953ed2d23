#include "libnebula/draw/sprite_queue.hpp"

namespace nebula {

void SpriteQueue::flush() {
    if (count_ == 0) return;
    items_.add({.count = count_,
                .position = {position_[0].data(), position_[1].data(), position_[2].data()},
                .width = width_.data(),
                .height = height_.data(),
                .rotation = rotation_.data(),
                .colour = {colour_[0].data(), colour_[1].data(), colour_[2].data()},
                .opacity = opacity_.data(),
                .material = &material_,
                .textures = {textures_.data(), count_}});
    count_ = 0;
}

}  // namespace nebula

#include "libnebula/sim/layout.hpp"

#include <algorithm>

namespace nebula {

Layout::Layout() : constant_columns_(kChannelCount) {
    for (std::size_t i = 0; i < kChannelCount; ++i) constants_[i] = value_at_birth(static_cast<Channel>(i));
    for (const Channel channel : {Channel::spawn, Channel::age}) store(channel);
    store_vector(Channel::x);
    store_vector(Channel::vx);
    make_temporary(Channel::random);
}

void Layout::set_constant(Channel channel, double value) {
    storage_[index_of(channel)] = Storage::constant;
    constants_[index_of(channel)] = value;
}

void Layout::store_vector(Channel x) {
    for (int axis = 0; axis < 3; ++axis) store(x + axis);
}

void Layout::vary_acceleration() {
    for (int axis = 0; axis < 3; ++axis) make_temporary(Channel::ax + axis);
}

void Layout::copy(Channel from, Channel to) {
    storage_[index_of(to)] = storage(from);
    constants_[index_of(to)] = constant(from);
}

void Layout::finish() {
    for (std::size_t i = 0; i < kChannelCount; ++i) {
        if (storage_[i] == Storage::stored) stored_.push_back(static_cast<Channel>(i));
        if (storage_[i] == Storage::temporary) temporary_.push_back(static_cast<Channel>(i));
        if (storage_[i] != Storage::constant) continue;
        auto block = std::find_if(blocks_.begin(), blocks_.end(),
                                  [&](const Block& old) { return old[0] == constants_[i]; });
        if (block == blocks_.end()) (block = blocks_.emplace(block))->fill(constants_[i]);
        constant_columns_[i] = block->data();
    }
}

double value_at_birth(Channel channel) {
    if (channel == Channel::alpha || channel == Channel::scale || channel == Channel::mass) return 1;
    if (channel == Channel::radius) return 10;
    return channel == Channel::life ? HUGE_VAL : 0;
}

}  // namespace nebula

#pragma once

#include <list>
#include <vector>

#include "libnebula/sim/channels.hpp"

namespace nebula {

// Which channels an emitter keeps for each particle. Modules declare what they write, in the order in which
// they run; a channel that is the same for all particles takes no memory and no time.
class Layout {
public:
    enum class Storage : std::uint8_t { constant, stored, temporary };

    Layout();
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;

    void set_constant(Channel channel, double value);
    void store(Channel channel) { storage_[index_of(channel)] = Storage::stored; }
    void store_vector(Channel x);
    void make_temporary(Channel channel) { storage_[index_of(channel)] = Storage::temporary; }
    // Forces that are the same for all particles so far become the value that each step starts from.
    void vary_acceleration();
    void copy(Channel from, Channel to);
    // Call this once the declarations are complete.
    void finish();

    Storage storage(Channel channel) const { return storage_[index_of(channel)]; }
    double constant(Channel channel) const { return constants_[index_of(channel)]; }
    const std::vector<Channel>& stored() const { return stored_; }
    const std::vector<Channel>& temporary() const { return temporary_; }
    // A batch's worth of each constant channel. Nothing writes to them.
    const std::array<double*, kChannelCount>& constant_columns() const { return constant_columns_; }

private:
    std::array<Storage, kChannelCount> storage_{};
    std::array<double, kChannelCount> constants_{};
    std::array<double*, kChannelCount> constant_columns_{};
    std::vector<Channel> stored_;
    std::vector<Channel> temporary_;
    std::list<Block> blocks_;
};

// The value that a particle has before any module runs.
double value_at_birth(Channel channel);

}  // namespace nebula

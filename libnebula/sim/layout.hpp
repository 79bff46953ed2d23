#pragma once

#include <list>
#include <vector>

#include "libnebula/sim/channels.hpp"

namespace nebula {

// Which channels an emitter keeps for each particle. Modules declare what they write, in the order in which
// they run; a channel that is the same for all particles takes no memory and no time.
class Layout {
public:
    enum class Storage : std::uint8_t {
        constant,   // one value for all particles, in a column that every batch shares
        stored,     // an array in the ParticleStore
        temporary,  // scratch space in a Workspace, which lasts for one batch
    };

    Layout();
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;

    void set_constant(Channel channel, double value);
    void store(Channel channel) { storage_[index_of(channel)] = Storage::stored; }
    void store_vector(Channel x);
    void make_temporary(Channel channel) { storage_[index_of(channel)] = Storage::temporary; }
    // Lets the acceleration differ between particles. The constant forces that have been declared so far
    // become the value that each step resets it to.
    void vary_acceleration();
    // Gives `to` the storage and the constant that `from` has now.
    void copy(Channel from, Channel to);
    // Call this once the declarations are complete.
    void finish();

    Storage storage(Channel channel) const { return storage_[index_of(channel)]; }
    double constant(Channel channel) const { return constants_[index_of(channel)]; }
    const std::vector<Channel>& stored() const { return stored_; }
    const std::vector<Channel>& temporary() const { return temporary_; }
    // For each channel: a batch's worth of its value if it is constant. Nothing writes to them.
    const std::vector<double*>& constant_columns() const { return constant_columns_; }

private:
    std::array<Storage, kChannelCount> storage_{};
    std::array<double, kChannelCount> constants_{};
    // Not an array, which GCC copies with an instruction that is slow to start.
    std::vector<double*> constant_columns_;
    std::vector<Channel> stored_;
    std::vector<Channel> temporary_;
    std::list<Block> blocks_;
};

// The value that a particle has before any module runs.
double value_at_birth(Channel channel);

}  // namespace nebula

#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "libnebula/core/parallel.hpp"
#include "libnebula/sim/layout.hpp"

namespace nebula {

// The particles of one emitter, oldest first. They fill a window that slides along the arrays: most deaths
// are among the oldest, and closing those gaps from the front leaves the rest where they are.
class ParticleStore {
public:
    // The layout must be finished.
    ParticleStore(std::shared_ptr<const Layout> layout, std::size_t capacity);
    ParticleStore(const ParticleStore& other);
    ParticleStore(ParticleStore&& other) noexcept = default;
    ParticleStore& operator=(const ParticleStore&) = delete;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    // The new particles' values are not set.
    void append(std::size_t count);
    // Takes rising indices. One pass, which keeps the order.
    void remove(std::span<const std::uint32_t> dying, Threads& threads);
    void clear() { begin_ = size_ = 0; }

    // Null unless the channel is stored.
    const double* column(Channel channel) const {
        const double* start = columns_[index_of(channel)];
        return start != nullptr ? start + begin_ : nullptr;
    }
    double* column(Channel channel) { return const_cast<double*>(std::as_const(*this).column(channel)); }
    // For a stored or a constant channel.
    double value(Channel channel, std::size_t index) const {
        const double* values = column(channel);
        return values != nullptr ? values[index] : layout_->constant(channel);
    }
    Vec3 vector(Channel x, std::size_t index) const {
        return {value(x, index), value(x + 1, index), value(x + 2, index)};
    }

    // Up to kBatchSize particles, from `first`.
    Batch batch(std::size_t first, Workspace& workspace) const;
    // The same, but constant channels are in the workspace too, so that spawn modules may write anything.
    Batch newborn_batch(std::size_t first, Workspace& workspace) const;

private:
    void point_at_stored(Batch& batch) const;
    void reallocate(std::size_t capacity);
    void move(double* column, std::size_t from, std::size_t to, std::size_t count) const;
    void close_gaps(double* column, std::span<const std::uint32_t> dying, bool from_front) const;

    using Memory = std::unique_ptr<void, decltype(&std::free)>;

    std::shared_ptr<const Layout> layout_;
    std::vector<Memory> memory_;
    std::array<double*, kChannelCount> columns_{};
    std::size_t capacity_ = 0;
    std::size_t begin_ = 0;
    std::size_t size_ = 0;
};

}  // namespace nebula

#include "libnebula/sim/particle_store.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace nebula {
namespace {

// Moving fewer particles than this is not worth waking another thread for.
constexpr std::size_t kMovesWorthSharing = 128 * kBatchSize;

// Room for the window to slide, so that moving it back is rare.
std::size_t with_slack(std::size_t count) {
    return count + count / 4 + kMaxLanes;
}

}  // namespace

ParticleStore::ParticleStore(std::shared_ptr<const Layout> layout, std::size_t capacity)
    : layout_(std::move(layout)) {
    for (std::size_t i = 0; i < layout_->stored().size(); ++i) memory_.emplace_back(nullptr, std::free);
    reallocate(with_slack(capacity));
}

ParticleStore::ParticleStore(const ParticleStore& other) : ParticleStore(other.layout_, other.size_) {
    size_ = other.size_;
    for (const Channel channel : layout_->stored())
        std::copy_n(other.column(channel), size_, column(channel));
}

// One column at a time, so that growing never holds two copies of all the particles.
void ParticleStore::reallocate(std::size_t capacity) {
    for (std::size_t i = 0; i < memory_.size(); ++i) {
        // Large arrays all start at one offset in a page, where they would compete for the same cache sets.
        const std::size_t stagger = capacity > 4096 ? i * 5 * kMaxLanes : 0;
        Memory memory(std::calloc(stagger + capacity + kMaxLanes, sizeof(double)), std::free);
        if (!memory) throw std::bad_alloc();
        double*& column = columns_[index_of(layout_->stored()[i])];
        double* const grown = static_cast<double*>(memory.get()) + stagger;
        if (size_ > 0) std::copy_n(column + begin_, size_, grown);
        column = grown;
        memory_[i] = std::move(memory);
    }
    capacity_ = capacity;
    begin_ = 0;
}

void ParticleStore::move(double* column, std::size_t from, std::size_t to, std::size_t count) const {
    if (count > 0) std::memmove(column + begin_ + to, column + begin_ + from, count * sizeof(double));
}

void ParticleStore::append(std::size_t count) {
    const std::size_t needed = size_ + count;
    if (with_slack(needed) > capacity_) {
        reallocate(std::max(2 * capacity_, with_slack(needed)));
    } else if (begin_ + needed > std::min(capacity_, with_slack(needed) + kBatchSize)) {
        const std::size_t old_begin = std::exchange(begin_, 0);
        for (const Channel channel : layout_->stored())
            move(columns_[index_of(channel)], old_begin, 0, size_);
    }
    size_ = needed;
}

// The survivors between two deaths move as one run.
void ParticleStore::close_gaps(double* column, std::span<const std::uint32_t> dying, bool from_front) const {
    const std::size_t deaths = dying.size();
    for (std::size_t passed = 1; passed <= deaths; ++passed) {
        if (from_front) {
            const std::size_t from = passed < deaths ? dying[deaths - passed - 1] + 1 : 0;
            move(column, from, from + passed, dying[deaths - passed] - from);
        } else {
            const std::size_t from = dying[passed - 1] + 1;
            move(column, from, from - passed, (passed < deaths ? dying[passed] : size_) - from);
        }
    }
}

void ParticleStore::remove(std::span<const std::uint32_t> dying, Threads& threads) {
    if (dying.empty()) return;
    const std::size_t before_last = dying.back(), after_first = size_ - dying.front();
    const bool closes_from_front = before_last < after_first;
    const std::vector<Channel>& stored = layout_->stored();
    const auto close_column = [&](std::size_t i) {
        close_gaps(columns_[index_of(stored[i])], dying, closes_from_front);
    };
    if (std::min(before_last, after_first) >= kMovesWorthSharing) {
        threads.for_each(stored.size(), close_column);
    } else {
        for (std::size_t i = 0; i < stored.size(); ++i) close_column(i);
    }
    size_ -= dying.size();
    if (closes_from_front) begin_ += dying.size();
}

Batch ParticleStore::batch(std::size_t first, Workspace& workspace) const {
    Batch batch;
    batch.first = first;
    batch.count = std::min(kBatchSize, size_ - first);
    std::copy(layout_->constant_columns().begin(), layout_->constant_columns().end(), batch.columns.begin());
    for (const Channel channel : layout_->temporary())
        batch.columns[index_of(channel)] = workspace[index_of(channel)].data();
    point_at_stored(batch);
    return batch;
}

Batch ParticleStore::newborn_batch(std::size_t first, Workspace& workspace) const {
    Batch batch;
    batch.first = first;
    batch.count = std::min(kBatchSize, size_ - first);
    for (std::size_t i = 0; i < kChannelCount; ++i) batch.columns[i] = workspace[i].data();
    point_at_stored(batch);
    return batch;
}

void ParticleStore::point_at_stored(Batch& batch) const {
    const std::size_t offset = begin_ + batch.first;
    for (const Channel channel : layout_->stored())
        batch.columns[index_of(channel)] = columns_[index_of(channel)] + offset;
}

}  // namespace nebula

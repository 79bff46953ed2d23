#include "libnebula/kinds/classic/instance_pool.hpp"

#include <algorithm>

namespace nebula::classic {

std::size_t InstancePool::acquire(Node& node) {
    ++times_acquired_;
    if (!released_.empty()) {
        const std::size_t index = released_.back();
        released_.pop_back();
        return index;
    }
    if (ever_used_ == states_.size()) grow(node);
    return ever_used_++;
}

void InstancePool::release(std::size_t index) {
    states_[index].is_emitting = false;
    released_.push_back(index);
}

// Spares absorb the chance highs of a steady effect, which then allocates nothing.
void InstancePool::grow(Node& node) {
    const std::size_t wanted =
        spec_.parent == nullptr ? 1 : std::min(ever_used_ + ever_used_ / 2 + 4, contracts::kMaxInstances);
    const std::size_t most_riders =
        std::min(node.first_capacity * spec_.children.size(), contracts::kMaxInstances);
    while (states_.size() < wanted) {
        node.add_instance();
        states_.emplace_back().riders.reserve(most_riders);
    }
    released_.reserve(wanted);
}

}  // namespace nebula::classic

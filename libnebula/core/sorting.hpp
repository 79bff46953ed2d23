// A stable sort whose code is shared. Each use of std::stable_sort adds a kilobyte to the player's download.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace nebula {

// The indices of `keys`, from the least key up. Equals keep their order.
std::vector<std::size_t> rising_order(std::span<const double> keys);

template <typename Item, typename Key>
void sort_by_number(std::vector<Item>& items, const Key& key_of) {
    std::vector<double> keys(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = static_cast<double>(key_of(items[i]));
    std::vector<Item> unsorted(items.size());
    unsorted.swap(items);
    auto place = items.begin();
    for (const std::size_t index : rising_order(keys)) *place++ = std::move(unsorted[index]);
}

}  // namespace nebula

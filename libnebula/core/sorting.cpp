#include "libnebula/core/sorting.hpp"

#include <map>

namespace nebula {

std::vector<std::size_t> rising_order(std::span<const double> keys) {
    std::multimap<double, std::size_t> by_key;
    for (std::size_t i = 0; i < keys.size(); ++i) by_key.emplace(keys[i], i);
    std::vector<std::size_t> order;
    order.reserve(keys.size());
    for (const auto& [key, index] : by_key) order.push_back(index);
    return order;
}

}  // namespace nebula

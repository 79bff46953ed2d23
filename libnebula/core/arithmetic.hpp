#pragma once

#include <type_traits>

namespace nebula {

// How many parts of this size it takes to hold `total`.
template <typename Count>
constexpr Count parts_in(Count total, std::type_identity_t<Count> part) {
    return (total + part - 1) / part;
}

}  // namespace nebula

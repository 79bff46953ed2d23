#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "libnebula/sim/random.hpp"

namespace nebula::classic {

// A corner's gradient is +-u +-v, where u is x or y, and v is z or y. NoiseTables decodes each hash into
// these bits.
inline constexpr int kNegateU = 0, kNegateV = 1, kUIsY = 2, kVIsY = 3;

// The shuffled tables of Perlin's improved noise.
struct NoiseTables {
    explicit NoiseTables(std::uint32_t seed) : permutation(), gradients() {
        std::iota(permutation.begin(), permutation.begin() + 256, 0);
        Random random(seed);
        for (int i = 255; i > 0; --i)
            std::swap(permutation[i], permutation[static_cast<int>(random.next() * (i + 1))]);
        std::copy_n(permutation.begin(), 256, permutation.begin() + 256);
        std::transform(permutation.begin(), permutation.end(), gradients.begin(), [](int hash) {
            hash &= 15;
            // Perlin's gradients 12 and 14 are y + x and y - x, which are 0 and 1 the other way round.
            if (hash == 12 || hash == 14) hash = (hash - 12) / 2;
            return (hash & 3) | (hash >= 8) << kUIsY | (hash < 4) << kVIsY;
        });
    }

    std::array<std::uint8_t, 512> permutation;
    std::array<std::uint8_t, 512> gradients;
};

}  // namespace nebula::classic

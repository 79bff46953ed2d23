// Where in a small square picture the light of some frames falls.
#pragma once

#include <array>
#include <span>

#include "libnebula/raster/rasterizer.hpp"

namespace nebula {

class LightMap {
public:
    static constexpr std::uint32_t kSide = 96;

    LightMap(std::span<const DrawItems> frames, const Camera& camera, Threads& threads);

    bool is_dark() const { return total_ == 0; }
    // The least rectangle that leaves out no more than this share of the light.
    Region window(double share_to_cut) const;

    using Sums = std::array<std::uint64_t, kSide>;

private:
    Sums columns_{};
    Sums rows_{};
    std::uint64_t total_ = 0;
};

}  // namespace nebula

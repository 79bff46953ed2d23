// Optimises effects that are linked by the images that they share.
#pragma once

#include "libnebula/core/parallel.hpp"
#include "nebula/optimize.hpp"

namespace nebula::optimizing {

struct Member {
    const OptimizeInput& input;
    Optimized& result;
};

// The assets that are images, or that the effect takes for one.
std::vector<AssetRef> images_in(const Document& document);

// `on_done` is called, from any thread, once for each image that is distinct.
void optimize_group(std::span<const Member> members, const ImageFormats& formats,
                    const std::function<void()>& on_done, Threads& threads);

}  // namespace nebula::optimizing

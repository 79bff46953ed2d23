// The files that one texture could become, and the search for the smallest that will do.
#pragma once

#include <functional>

#include "libnebula/core/parallel.hpp"
#include "libnebula/optimize/lossless.hpp"
#include "libnebula/optimize/texels.hpp"

namespace nebula::optimizing {

struct Candidate {
    Encoded file;
    SharedTexels texels;  // what the file decodes to
    bool is_lossless = false;

    std::size_t size() const { return file.asset.bytes().size(); }
};

// Whether the effects look well enough with these. It is called from several threads.
using Accepts = std::function<bool(const SharedTexels&)>;

// It remembers what it has encoded, since a search is repeated whenever it learns of a harder frame.
class Candidates {
public:
    // `lets_shrink` tells whether the sides may be divided by so much.
    Candidates(Asset source, SharedTexels original, const std::function<bool(std::uint32_t)>& lets_shrink,
               const ImageFormats& formats, const Limits& limits);

    const Asset& source() const { return source_; }
    const SharedTexels& original() const { return sizes_.front().texels; }
    const Candidate& lossless();
    // It is the lossless one when nothing smaller is accepted.
    Candidate smallest(const Accepts& accepts, Threads& threads);

private:
    struct ExactFile {
        std::size_t size_to_beat = 0;  // when it was last tried
        std::optional<Asset> asset;
    };
    // One mipmap of the original, and its files.
    struct Scaled {
        SharedTexels texels;
        std::map<int, Asset> by_quality{};
        std::map<int, ExactFile> by_levels{};
    };

    std::optional<Candidate> smallest_lossy(Scaled& scaled, const Accepts& accepts,
                                            std::size_t size_to_beat) const;
    std::optional<Candidate> smallest_rounded(Scaled& scaled, const Accepts& accepts,
                                              std::size_t size_to_beat) const;

    Asset source_;
    ImageFormats formats_;
    Limits limits_;
    std::vector<Scaled> sizes_;  // the largest first
    std::optional<Candidate> lossless_;
};

}  // namespace nebula::optimizing

// One effect, on which other textures are tried.
#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "libnebula/optimize/judge.hpp"
#include "libnebula/optimize/replacing.hpp"
#include "libnebula/optimize/texels.hpp"

namespace nebula::optimizing {

// Judging whole runs is too slow for every candidate. So a candidate is tried on a few test frames, and only
// the winners are judged. The frames on which those fail join the test frames, and the search is repeated.
class Tester {
public:
    // Throws, with places in the source, when the effect cannot be drawn.
    Tester(const OptimizeInput& input, const TexelsByAsset& originals, Threads& threads);

    const Document& source() const { return effect_.document(); }
    Look look() const { return viewing_.look; }
    // Whether the texture changes a pixel in any run.
    bool shows(const AssetRef& ref) const { return shown_.contains(ref); }
    bool lets_shrink(const AssetRef& ref, std::uint32_t divisor) const;

    // Whether every test frame stays within `share` of the error that is allowed. Threads may ask at the same
    // time.
    bool accepts(const TexelsByAsset& texels, double share) const;

    // Makes the result and judges it, unless it is the one that was judged last. Returns whether it passes.
    bool passes_with(const Replacements& replacements, Threads& threads);
    // After so many failures, only lossless textures are sure to end the search.
    bool has_given_up() const;

    // Of the last call of passes_with().
    const Judgement& judgement() const { return verdict_.judgement; }

private:
    struct TestFrame {
        Simulation simulation;
        Sampling sampling;
        Sample expected;
    };

    Subject subject() const;
    void add_test_frames(std::span<const Shot> shots, Threads& threads);

    Effect effect_;
    double quality_;
    Viewing viewing_;
    std::unique_ptr<const Scene> scene_;
    std::set<AssetRef> shown_;
    std::deque<TestFrame> test_frames_;  // the latest first, since they are the hardest
    mutable std::mutex painting_;        // a simulation has scratch space of its own
    int failures_ = 0;
    std::optional<Document> result_;
    Verdict verdict_;
};

}  // namespace nebula::optimizing

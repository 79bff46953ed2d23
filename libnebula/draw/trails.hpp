#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/sim/tracker.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// The past positions of particles, for their trails. Each particle has a ring of samples for each trail of
// its emitter. Its tag says which rings, and a dead particle's are used again.
class Trails : public Tracker {
public:
    using Sample = TrailSample;

    Trails(double dt, const Limits& limits) : dt_(dt), limits_(limits) {}

    static bool are_needed(const EmitterSpec& spec);

    bool follow(const EmitterSpec& spec, Layout& layout) override;
    // Throws when the rings would take more memory to draw than the most particles do.
    void on_births(Emitter& emitter, std::size_t first) override;
    void on_step(const Emitter& emitter) override;
    void on_deaths(const Emitter& emitter, std::span<const std::uint32_t> dying) override;

    // Adds one particle's samples to `samples`, newest first. `strip` counts among all the emitter's strips.
    void read(const EmitterSpec& spec, std::size_t strip, double tag, std::vector<Sample>& samples) const;

private:
    struct Rings {
        void add(std::size_t ring, const Sample& sample) {
            samples[ring * tail->samples + written[ring]++ % tail->samples] = sample;
        }
        const Sample& back(std::size_t ring, std::size_t count) const {
            return samples[ring * tail->samples + (written[ring] - 1 - count) % tail->samples];
        }

        const Tail* tail;             // null for a ribbon
        std::vector<Sample> samples;  // one ring after another
        std::vector<std::size_t> written;
    };

    // Of one emitter, over all its instances.
    struct History {
        std::vector<Rings> strips;
        std::size_t tags_made = 0;
        std::vector<std::size_t> free_tags;
    };

    std::size_t take_tag(const EmitterSpec& spec);
    void count_samples(const EmitterSpec& spec, std::size_t samples);

    double dt_;
    Limits limits_;
    std::vector<History> histories_;  // by the emitter's index
    std::uint64_t all_samples_ = 0;
};

}  // namespace nebula

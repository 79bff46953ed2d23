// The past positions of a node's particles, for its trails. Only a run that is drawn keeps them.
#pragma once

#include "libnebula/effect/strip.hpp"
#include "libnebula/sim/particle_store.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// Each particle has a ring for each trail. Its `trail` channel names them, and a dead particle's are used
// again.
class Trails {
public:
    struct Sample {
        Vec3 position;
        double age;
    };

    // `all_samples` counts those of every node.
    Trails(const EmitterSpec& spec, double dt, const Limits& limits, std::uint64_t& all_samples);

    static bool are_needed(const EmitterSpec& spec);

    // Throws when the rings would take more memory to draw than the most particles do.
    void start(const Batch& newborns);
    void sample(const ParticleStore& particles);
    void release(const ParticleStore& particles, std::size_t particle);

    // Adds one particle's samples to `samples`, newest first. `strip` counts among all the emitter's strips.
    void read(std::size_t strip, double name, std::vector<Sample>& samples) const;

private:
    struct Rings {
        const Tail* tail;             // null for a ribbon
        std::vector<Sample> samples;  // one ring after another
        std::vector<std::size_t> written;

        void add(std::size_t ring, const Sample& sample) {
            samples[ring * tail->samples + written[ring]++ % tail->samples] = sample;
        }
        const Sample& back(std::size_t ring, std::size_t count) const {
            return samples[ring * tail->samples + (written[ring] - 1 - count) % tail->samples];
        }
    };

    std::size_t take_name();

    const EmitterSpec& spec_;
    double dt_;
    Limits limits_;
    std::uint64_t& all_samples_;
    std::vector<Rings> strips_;
    std::size_t names_made_ = 0;
    std::vector<std::size_t> free_names_;
};

}  // namespace nebula

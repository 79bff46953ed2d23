#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/diagnostic.hpp"
#include "nebula/limits.hpp"
#include "nebula/modules.hpp"
#include "nebula/resolver.hpp"

namespace nebula {

class Offload;

struct SystemOptions {
    std::int64_t seed = 1;
    // Seconds a step. The default is three-nebula's, and any other changes how an effect looks.
    double dt = 0.0167;
    // For large emitters; 0 is one for each core. The result is the same with any number.
    int threads = 1;
    // If it is known: a run that is sure to pass the particle limit within this many steps is refused at
    // once.
    std::uint64_t planned_steps = 0;
    Limits limits;
    // Modules of your own, for emitters of the kind "modules". It need last only until load() returns.
    const ModuleRegistry* modules = nullptr;
    // Internal, and no part of the API: how nebula-step hands modules emitters to a GPU.
    Offload* offload = nullptr;
};

// One particle. The first three fields are its identity.
struct Record {
    std::string_view emitter;  // a path such as "0/children/1"; it lives as long as the system
    std::uint32_t instance;    // the seed of the emitter or instance
    std::uint64_t spawn;
    double x, y, z, vx, vy, vz, rx, ry, rz, r, g, b, alpha, scale, radius, mass, age, life, frame;
};

struct Counts {
    std::uint64_t particles = 0;
    std::uint64_t peak_particles = 0;
    std::uint64_t instances = 0;  // of children
    std::uint64_t pool_hits = 0;  // instances that were reused
    std::uint64_t pool_misses = 0;
};

// A running effect, with the particles that three-nebula 13.3.0 has for the same seed.
// Systems share nothing, so each may run on a thread of its own.
class System {
public:
    // `text` is an effect in any form and at any version. A missing texture is only a warning.
    // Throws Error for an effect that would throw or hang in the browser.
    static System load(std::string text, const AssetResolver& assets, const SystemOptions& options = {});

    System(System&& other) noexcept;
    System& operator=(System&& other) noexcept;
    ~System();

    // Throws Error at the particle limit, or where the browser would freeze. The system is then reset.
    void step(std::uint64_t count = 1);
    void reset();
    // Goes to the step nearest `seconds`, with the same result as stepping there from the start.
    void seek(double seconds);
    // Takes the whole steps that fit into the time so far, and returns how many. After a stall it takes
    // at most 6 (times the time scale, if that is above 1) and drops the rest.
    std::uint64_t tick(double elapsed_seconds);
    // Makes tick() faster or slower; 0 pauses. The length of a step never changes.
    void set_time_scale(double scale);

    std::uint64_t steps() const;
    double time() const;
    bool has_ended() const;
    Counts counts() const;
    Diagnostics warnings() const;

    // In the order of their identities.
    void for_each_record(const std::function<void(const Record&)>& visit) const;
    std::vector<Record> records() const;
    // What a renderer needs of each emitter of the kind "modules", in the order of the effect.
    void for_each_instance_buffer(const std::function<void(const InstanceBuffer&)>& visit);
    // The SHA-256 of the records, in hex. It is the same on every machine.
    std::string digest() const;

private:
    struct State;
    explicit System(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace nebula

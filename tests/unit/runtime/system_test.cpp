#include "nebula/system.hpp"

#include <sstream>
#include <thread>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/sim/random.hpp"
#include "tests/unit/allocation_counter.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

System load(const std::string& name, const SystemOptions& options = {}) {
    return System::load(fixture(name), MemoryResolver(), options);
}

std::string digest_after(std::uint64_t steps, System system) {
    system.step(steps);
    return system.digest();
}

// tests/parity checks the same effects, seeds and steps against three-nebula. The emitters with a
// kind are checked in tests/cli.
void check_golden_digests() {
    std::istringstream lines(fixture("golden/digests.tsv") + fixture("golden/kind-digests.tsv"));
    std::string name;
    std::uint64_t step = 0;
    std::string digest;
    int checked = 0;
    for (; lines >> name >> step >> digest; ++checked) {
        CAPTURE(name);
        CAPTURE(step);
        CHECK(digest_after(step, load(name)) == digest);
    }
    CHECK(checked >= 12);
}

std::string fountain(int per_step, const std::string& behaviours) {
    return "{emitters: [{rate: {particlesMin: " + std::to_string(per_step) +
           R"(, perSecondMin: 0}, initializers: [
        {type: 'Life', properties: {min: 0.05, max: 0.3}},
        {type: 'RadialVelocity', properties: {radius: 90, y: 1, theta: 40}}], behaviours: [)" +
           behaviours + "]}]}";
}

}  // namespace

TEST_CASE("seeds are three-nebula's") {
    CHECK(emitter_seed(1, 0) == 3876322220U);
}

TEST_CASE("the golden digests hold on every vector target") {
    on_each_simd_level(check_golden_digests);
}

TEST_CASE("threads do not change the digest, even with clocks that all particles share") {
    const std::string text = fountain(9000, R"({type: 'RandomDrift', properties: {x: 9, delay: 0.11}},
                                               {type: 'Alpha', properties: {alphaB: 0, life: 4000}})");
    for (const std::uint64_t steps : {7, 8, 12}) {
        CHECK(digest_after(steps, System::load(text, MemoryResolver(), {.threads = 1})) ==
              digest_after(steps, System::load(text, MemoryResolver(), {.threads = 4})));
    }
}

TEST_CASE("seeking from anywhere is the same as stepping there") {
    System system = load("golden/everything.json");
    for (const std::uint64_t step : {50, 90, 20, 20, 0, 61}) {
        system.seek(static_cast<double>(step) * 0.0167 + 0.004);
        CHECK(system.steps() == step);
        CHECK(system.digest() == digest_after(step, load("golden/everything.json")));
    }
    CHECK(failure_of([&] { system.seek(-1); }).code == "usage");
}

TEST_CASE("tick takes whole steps, scales time and drops a backlog") {
    System system = load("effects/campfire.json", {.dt = 0.25});
    CHECK(system.tick(0.2) == 0);
    CHECK(system.tick(0.35) == 2);
    system.set_time_scale(0);
    CHECK(system.tick(9) == 0);
    system.set_time_scale(2);
    CHECK(system.tick(0.5) == 4);
    system.set_time_scale(1);
    CHECK(system.tick(60) == 6);
    CHECK(system.tick(0.2) == 0);
    CHECK(system.time() == 3);
    CHECK(system.digest() == digest_after(12, load("effects/campfire.json", {.dt = 0.25})));
}

TEST_CASE("two systems share nothing") {
    const std::string alone = digest_after(60, load("golden/everything.json"));
    System first = load("golden/everything.json");
    System second = load("golden/everything.json", {.seed = 2});
    std::thread other([&] { second.step(60); });
    first.step(60);
    other.join();
    CHECK(first.digest() == alone);
    CHECK(second.digest() != alone);
}

TEST_CASE("a steady effect allocates nothing in a step") {
    for (const char* name : {"effects/campfire.json", "effects/fireworks.json", "effects/galaxy.json",
                             "effects/star-fountain.json"}) {
        CAPTURE(name);
        const std::size_t at_start = allocations_so_far();
        System system = load(name);
        system.step(300);
        const std::size_t when_warm = allocations_so_far();
        system.step(300);
        const std::size_t at_end = allocations_so_far();
        CHECK(when_warm > at_start);
        CHECK(at_end == when_warm);
    }
}

TEST_CASE("counts follow particles, instances and the pool") {
    // One parent a step, each living for three; each starts a burst of two that lives for two.
    System system = System::load(R"({emitters: [{rate: {perSecondMin: 0}, behaviours: [],
        initializers: [{type: 'Life', properties: {min: 0.3}}],
        children: [{trigger: 'death', totalEmitTimes: 1, rate: {particlesMin: 2}, behaviours: [],
                    initializers: [{type: 'Life', properties: {min: 0.2}}]}]}]})",
                                 MemoryResolver(), {.dt = 0.125});
    system.step(10);
    const Counts counts = system.counts();
    CHECK(counts.particles == 2 + 2);
    CHECK(counts.instances == 1);
    CHECK(counts.pool_misses == 2);
    CHECK(counts.pool_hits == 6);
    CHECK(system.records().back().emitter == "0/children/0");
    CHECK_FALSE(system.has_ended());
}

TEST_CASE("a system that fails says where, and is back at its start") {
    SystemOptions options;
    options.limits.particles = 25;
    System system = System::load(fountain(10, ""), MemoryResolver(), options);
    const Diagnostic found = failure_of([&] { system.step(5); });
    CHECK(found.pointer == "/emitters/0/rate");
    CHECK(found.column == 14);
    CHECK(system.steps() == 0);
}

TEST_CASE("the default step of the API is that of the contracts") {
    CHECK(SystemOptions().dt == contracts::kStep);
}

#include "libnebula/sim/work_budget.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

// Three births a step, of particles that never die.
class Steady : public Driver {
public:
    explicit Steady(const EmitterSpec& spec) : spec_(spec) {}

    void step(Simulation& simulation) override {
        simulation.emit(simulation.node(spec_).instances[0], 3, {}, {});
    }
    bool may_emit() const override { return true; }

private:
    const EmitterSpec& spec_;
};

Simulation steady_run(const EmitterSpec& spec, const SystemOptions& options = {}) {
    Simulation simulation(options);
    simulation.add_node(spec, {}, 0).add_instance();
    simulation.add_driver(spec, Steady(spec));
    return simulation;
}

}  // namespace

TEST_CASE("births past an emitter's capacity are dropped, and the step says so") {
    const EmitterSpec spec{.capacity = 4};
    Simulation simulation = steady_run(spec);
    const Emission& emission = simulation.nodes()[0].emission;
    simulation.step();
    CHECK_FALSE(emission.was_cut_short);
    simulation.step();
    CHECK(emission.was_cut_short);
    CHECK(emission.born == 1);
    CHECK(simulation.particles() == 4);
}

TEST_CASE("an allowance holds for one step") {
    const EmitterSpec spec;
    Simulation simulation = steady_run(spec);
    simulation.step(std::array{0.0});
    simulation.step(std::array{2.0});
    CHECK(simulation.particles() == 2);
    simulation.step();
    CHECK(simulation.particles() == 5);
}

TEST_CASE("the limit on particles points at what the emitter's kind blames") {
    const EmitterSpec spec{.advice = {.count_pointer = "/somewhere"}};
    Simulation simulation = steady_run(spec, {.limits = {.particles = 7}});
    CHECK(failure_of([&] { simulation.run_to(9); }).pointer == "/somewhere");
    CHECK(simulation.steps() == 3);
}

TEST_CASE("a work budget stops after the step that spends it") {
    const EmitterSpec spec;
    Simulation simulation = steady_run(spec);
    // The steps cost 203, 206, 209 and 212: the emitter, and its particles.
    for (WorkBudget budget(203 + 206 + 209 + 1); !budget.is_spent();) budget.step(simulation);
    CHECK(simulation.steps() == 4);
}

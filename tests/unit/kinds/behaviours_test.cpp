// three-nebula's behaviours, against values worked out by hand. tests/parity compares them with the real one.
#include <cmath>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "nebula/system.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

// One particle that starts at rest at the origin, lives for four seconds, and has taken steps of one second.
Record particle_after(std::uint64_t steps, const std::string& type, const std::string& properties) {
    System system = System::load(
        "{emitters: [{totalEmitTimes: 1.5, rate: {perSecondMin: 0}, damping: 0,"
        " initializers: [{type: 'Life', properties: {min: 4}}], behaviours: [{type: '" +
            type + "', properties: {" + properties + "}}]}]}",
        MemoryResolver(), {.dt = 1});
    system.step(steps);
    REQUIRE(system.counts().particles == 1);
    return system.records().front();
}

double alpha_at_a_quarter(const std::string& easing) {
    return particle_after(1, "Alpha", "alphaA: 1, alphaB: 0, easing: '" + easing + "'").alpha;
}

}  // namespace

TEST_CASE("a force is scaled by 100, and moves a particle one step later") {
    CHECK(particle_after(1, "Force", "fx: 2, fy: 0, fz: 0").vx == 200);
    CHECK(particle_after(1, "Force", "fx: 2, fy: 0, fz: 0").x == 0);
    CHECK(particle_after(3, "Force", "fx: 2, fy: 0, fz: 0").x == 200 + 400);
    CHECK(particle_after(1, "Gravity", "gravity: 3").vy == -300);
}

TEST_CASE("attraction and repulsion fall off with the square of the distance") {
    const std::string target = "x: 5, y: 0, z: 0, force: 1, radius: 10";
    CHECK(particle_after(1, "Attraction", target).vx == doctest::Approx(75));
    CHECK(particle_after(1, "Repulsion", target).vx == doctest::Approx(-75));
    CHECK(particle_after(1, "Attraction", "x: 11, y: 0, z: 0, force: 1, radius: 10").vx == 0);
}

TEST_CASE("a spring of 0 pulls with 0.1") {
    CHECK(particle_after(1, "Spring", "x: 8, spring: 0.5").vx == 4);
    CHECK(particle_after(1, "Spring", "x: 8, spring: 0").vx == doctest::Approx(0.8));
}

TEST_CASE("a scale multiplies the radius too") {
    const Record particle = particle_after(2, "Scale", "scaleA: 1, scaleB: 3");
    CHECK(particle.scale == 2);
    CHECK(particle.radius == 20);
}

TEST_CASE("an easing is found by its name") {
    CHECK(alpha_at_a_quarter("easeLinear") == 0.75);
    CHECK(alpha_at_a_quarter("easeInQuad") == 1 - 1.0 / 16);
    CHECK(alpha_at_a_quarter("easeOutQuad") == 9.0 / 16);
    CHECK(alpha_at_a_quarter("easeInOutCubic") == 1 - 1.0 / 16);
    CHECK(alpha_at_a_quarter("easeInCirc") == doctest::Approx(std::sqrt(15.0) / 4));
    CHECK(alpha_at_a_quarter("easeInBounce") == 0.75);
    for (const std::string_view name : contracts::kEasings) {
        CAPTURE(name);
        CHECK((alpha_at_a_quarter(std::string(name)) == 0.75) == (name == "easeLinear"));
    }
}

TEST_CASE("a spin turns by degrees a step, with the browser's pi") {
    CHECK(particle_after(2, "Rotate", "x: 0, y: 0, z: 90").rz == doctest::Approx(3.142).epsilon(1e-12));
}

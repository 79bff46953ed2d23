#include "libnebula/core/option_names.hpp"

#include "libnebula/core/errors.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

Diagnostic refusal_of(const std::string& subject) {
    return failure_of([&] { check_limit(contracts::kParticlesLimit, {.particles = 5}, 6, subject); });
}

}  // namespace

TEST_CASE("a C++ caller is told the name of the option") {
    CHECK(refusal_of("it").fix == "if you trust this input, raise the limit with limits.particles");
}

TEST_CASE("a program's spelling changes the option, and not text that looks like one") {
    spell_options_with(
        [](std::string_view name) { return std::string(name == "limits.particles" ? "THE FLAG" : ""); });
    const Diagnostic refusal = refusal_of("limits.particles");
    const std::string unknown = option_name("other");
    spell_options_with(nullptr);

    CHECK(refusal.message ==
          "limits.particles has 6 particles; the limit on the number of live particles is 5 particles (THE "
          "FLAG)");
    CHECK(unknown == "other");
}

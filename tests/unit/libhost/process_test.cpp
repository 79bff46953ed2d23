#include "libhost/process/process.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a program's exit code comes back, and its arguments meet no shell") {
    CHECK(run_program({"test", "$HOME; a", "=", "$HOME; a"}) == 0);
    CHECK(run_program({"test", "a", "=", "b"}) == 1);
    CHECK_FALSE(run_program({"nebula-no-such-program"}));
}

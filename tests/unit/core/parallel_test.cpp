#include "libnebula/core/parallel.hpp"

#include <atomic>
#include <stdexcept>

#include "tests/unit/support.hpp"

using namespace nebula;

TEST_CASE("an exception in parallel work reaches the caller, and the threads work on") {
    Threads threads(2);
    const auto fail_halfway = [](std::size_t index) {
        if (index == 50) throw std::runtime_error("halfway");
    };
    CHECK_THROWS_WITH_AS(threads.for_each(100, fail_halfway), "halfway", std::runtime_error);

    std::atomic<std::size_t> sum = 0;
    threads.for_each(100, [&](std::size_t index) { sum += index; });
    CHECK(sum == 4950);
}

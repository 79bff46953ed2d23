// The player runs on the page's own thread.
#include <mutex>

#include "libnebula/core/parallel.hpp"

// The library's own would link printf and the name of every system error, to report a failure that one thread
// cannot have.
// NOLINTBEGIN: these replace the standard library's definitions
void std::mutex::lock() {}
void std::mutex::unlock() noexcept {}
// NOLINTEND

namespace nebula {

struct Threads::Arena {};

Threads::Threads(int /*count*/) : count_(1) {}

Threads::~Threads() = default;

void Threads::expect_work(int /*count*/) {}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): natively it starts the arena
void Threads::for_each(std::size_t size, IndexFunction work) {
    for (std::size_t index = 0; index < size; ++index) work(index);
}

}  // namespace nebula

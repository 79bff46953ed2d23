// The player runs on the page's own thread.
#include "libnebula/core/parallel.hpp"

namespace nebula {

struct Threads::Arena {};

Threads::Threads(int /*count*/) : count_(1) {}

Threads::~Threads() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): natively it starts the arena
void Threads::for_each(std::size_t size, IndexFunction work) {
    for (std::size_t index = 0; index < size; ++index) work(index);
}

}  // namespace nebula

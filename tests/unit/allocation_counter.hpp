#pragma once

#include <cstddef>

namespace nebula::test {

// Every call of malloc, calloc, realloc or aligned_alloc in this process, and so every `new`.
std::size_t allocations_so_far();

}  // namespace nebula::test

#include "tests/unit/allocation_counter.hpp"

#include <atomic>

namespace {

std::atomic<std::size_t> allocations{0};

}  // namespace

#ifdef NEBULA_SANITIZE
// AddressSanitizer owns the allocator, and calls this for each allocation.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++allocations;
}
#else
// The GNU C library lets a program replace these, and keeps its own under other names.
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* malloc(std::size_t size) {
    return ++allocations, __libc_malloc(size);
}
void* calloc(std::size_t nmemb, std::size_t size) {
    return ++allocations, __libc_calloc(nmemb, size);
}
void* realloc(void* ptr, std::size_t size) {
    return ++allocations, __libc_realloc(ptr, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) {
    return ++allocations, __libc_memalign(alignment, size);
}
}
#endif

std::size_t nebula::test::allocations_so_far() {
    return allocations;
}

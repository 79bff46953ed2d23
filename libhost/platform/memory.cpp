#include "libhost/platform/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "libnebula/core/platform.hpp"

namespace nebula::platform {
namespace {

// Applies advice to the pages that lie wholly inside a range.
void advise(const char* start, std::size_t size, int advice) {
    static const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    const std::size_t lead = (page - reinterpret_cast<std::uintptr_t>(start) % page) % page;
    if (size >= lead + page) ::madvise(const_cast<char*>(start) + lead, (size - lead) / page * page, advice);
}

}  // namespace

// Faulting in small pages costs more than filling them.
void prepare_to_fill([[maybe_unused]] char* buffer, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= kLargeSize) advise(buffer, size, MADV_HUGEPAGE);
#endif
}

void release_mapped_pages(std::string_view part) {
    advise(part.data(), part.size(), MADV_DONTNEED);
}

}  // namespace nebula::platform

#include "libnebula/core/platform.hpp"

#include "libhost/platform/memory.hpp"

namespace nebula::platform {

Build this_build() {
    return Build::webassembly;
}

// WebAssembly's memory has no pages to advise on.
void prepare_to_fill(char* /*buffer*/, std::size_t /*size*/) {}
void release_mapped_pages(std::string_view /*part*/) {}

}  // namespace nebula::platform

// What libnebula needs of the platform, besides the Threads of parallel.hpp. The target nebula_platform
// defines both: libhost/platform/ does so for POSIX, and libhost/wasm/ for WebAssembly.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace nebula::platform {

// A hint that a buffer is about to be filled. A host may do nothing.
void prepare_to_fill(char* buffer, std::size_t size);

enum class Build { native, webassembly };

// Only a native build has SLEEF, whose last bits the digests that users have stored depend on.
Build this_build();

struct LoadedLibrary {
    void* handle = nullptr;
    std::string failure;  // why there is no handle
};

// `name` has no extension, as in "libsndfile". The library is never unloaded.
LoadedLibrary load_library(std::string_view name, int version);

// Null when the library has no such function.
void* find_function(void* library, const char* name);

}  // namespace nebula::platform

#include <dlfcn.h>

#include "libnebula/core/platform.hpp"

namespace nebula::platform {

LoadedLibrary load_library(std::string_view name, int version) {
#ifdef __APPLE__
    const std::string file = std::string(name) + "." + std::to_string(version) + ".dylib";
#else
    const std::string file = std::string(name) + ".so." + std::to_string(version);
#endif
    void* handle = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    return {handle, handle == nullptr ? ::dlerror() : ""};
}

void* find_function(void* library, const char* name) {
    return ::dlsym(library, name);
}

}  // namespace nebula::platform

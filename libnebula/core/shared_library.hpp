// A system library that is loaded when a run first needs it, so that other runs neither wait for it nor need
// it installed. A target that uses this links CMAKE_DL_LIBS.
#pragma once

#include <dlfcn.h>
#include <fmt/core.h>

#include "libnebula/core/errors.hpp"

namespace nebula {

// It is never unloaded, so its functions outlive this object.
class SharedLibrary {
public:
    struct Description {
        std::string_view name;  // as in "libcurl"
        int version;
        std::string_view purpose;  // as in "fetching"
        std::string_view debian_package;
        Code failure;
    };

    explicit SharedLibrary(const Description& description) : description_(description) {
#ifdef __APPLE__
        const std::string file = fmt::format("{}.{}.dylib", description.name, description.version);
#else
        const std::string file = fmt::format("{}.so.{}", description.name, description.version);
#endif
        handle_ = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
        if (handle_ == nullptr) fail_to_load(::dlerror());
    }

    template <typename Function>
    void bind(const char* name, Function& function) const {
        function = reinterpret_cast<Function>(::dlsym(handle_, name));
        if (function == nullptr) fail_to_load(fmt::format("it has no {}", name));
    }

    [[noreturn]] void fail_to_load(std::string_view cause) const {
        const auto& [name, version, purpose, package, failure] = description_;
        fail(failure, fmt::format("{} needs {}, which did not load: {}", purpose, name, cause),
             fmt::format("install {} (on Debian and Ubuntu, the package {})", name, package));
    }

private:
    Description description_;
    void* handle_ = nullptr;
};

}  // namespace nebula

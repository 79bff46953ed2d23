// A system library that is loaded when a run first needs it, so that other runs neither wait for it nor need
// it installed.
#pragma once

#include <fmt/core.h>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/platform.hpp"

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
        const platform::LoadedLibrary library = platform::load_library(description.name, description.version);
        if (library.handle == nullptr) fail_to_load(library.failure);
        handle_ = library.handle;
    }

    template <typename Function>
    void bind(const char* name, Function& function) const {
        function = reinterpret_cast<Function>(platform::find_function(handle_, name));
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

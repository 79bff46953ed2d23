// Nothing calls into this file, so it is linked as an object: the linker would leave it in an archive.
#include <cstdlib>

#include "libhost/node/host.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

// Emscripten makes up an environment of its own. This runs once, after it has.
[[gnu::constructor]] void adopt_environment() {
    ::clearenv();
    const std::string variables = host::take(host_environment());
    for (const std::string_view variable : split(variables, '\0')) {
        const std::size_t equals = variable.find('=');
        if (equals == std::string_view::npos) continue;
        ::setenv(std::string(variable.substr(0, equals)).c_str(), variable.data() + equals + 1, 1);
    }
}

}  // namespace
}  // namespace nebula

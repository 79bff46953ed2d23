#include <nlohmann/json.hpp>

#include <cstdlib>

#include "libhost/node/host.hpp"
#include "libhost/process/spawn.hpp"
#include "libnebula/core/json_writer.hpp"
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

Ending spawn_and_wait(Launch launch) {
    constexpr int kKilled = 256;
    const Json json = {
        {"words", launch.words}, {"environment", launch.environment}, {"streams", launch.streams}};
    const int code = host_spawn(write_json(json, kCompactJson).c_str());
    if (code < 0) return {.start_error = host::last_error()};
    return code == kKilled ? Ending() : Ending{.exit_code = code};
}

}  // namespace nebula

#include <nlohmann/json.hpp>

#include "libhost/node/host.hpp"
#include "libhost/process/spawn.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {

Ending spawn_and_wait(Launch launch) {
    constexpr int kKilled = 256;
    const Json json = {
        {"words", launch.words}, {"environment", launch.environment}, {"streams", launch.streams}};
    const int code = host_spawn(write_json(json, kCompactJson).c_str());
    if (code < 0) return {.start_error = host::last_error()};
    return code == kKilled ? Ending() : Ending{.exit_code = code};
}

}  // namespace nebula

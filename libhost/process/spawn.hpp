// Starts another program. spawn_posix.cpp does so natively, and libhost/node/ under Node.js.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace nebula {

struct Launch {
    std::vector<std::string> words;        // the first is looked up on the PATH; there is no shell
    std::vector<std::string> environment;  // each is NAME=VALUE
    std::array<int, 3> streams{0, 1, 2};   // the descriptors of its standard input, output and error
};

struct Ending {
    int start_error = 0;           // an errno
    std::optional<int> exit_code;  // none when it did not start or was killed
};

Ending spawn_and_wait(Launch launch);

}  // namespace nebula

#include "libhost/process/closed_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <initializer_list>

namespace nebula {

void reserve_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        const int wrong_direction = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        // A new descriptor has the lowest free number.
        if (::fcntl(stream, F_GETFD) == -1) ::open("/dev/null", wrong_direction);
    }
}

}  // namespace nebula

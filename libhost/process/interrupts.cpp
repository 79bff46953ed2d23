// A handler may not take a lock or walk a folder, so it only wakes a thread that does.
#include "libhost/process/interrupts.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "libhost/files/temporaries.hpp"

namespace nebula {
namespace {

std::array<int, 2> wake_up_pipe;

void on_interrupt(int signal) {
    [[maybe_unused]] const ssize_t ignored = ::write(wake_up_pipe[1], &signal, sizeof signal);
    // Otherwise the write that raised it would go on to fail, with a message that nobody wants.
    while (signal == SIGPIPE) ::pause();
}

void clean_up_when_woken() {
    int signal = 0;
    if (::read(wake_up_pipe[0], &signal, sizeof signal) != sizeof signal) return;
    remove_all_temporaries();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void clean_up_on_interrupts() try {
    if (::pipe(wake_up_pipe.data()) != 0) return;
    for (const int end : wake_up_pipe) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    std::thread(clean_up_when_woken).detach();
    for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE}) {
        // What nohup or a shell has us ignore stays ignored.
        if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
} catch (const std::system_error&) {
    // With no thread to be had, the work matters more than tidying up after an interrupt.
    return;
}

}  // namespace nebula

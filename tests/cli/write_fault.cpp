// Preloaded into a tool to make its writes fail part of the way through.
//   NEBULA_FAULT=full or kill, after NEBULA_FAULT_AFTER bytes have gone to files
//   NEBULA_FAULT=write or rename fails just one such call, after NEBULA_FAULT_AFTER others
//   NEBULA_FAULT=interrupt sends SIGINT in place of that write, and waits
//   NEBULA_FAULT=trace prints each fsync and rename
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

bool fault_is(std::string_view name) {
    const char* fault = std::getenv("NEBULA_FAULT");
    return fault != nullptr && name == fault;
}

bool strikes_now(std::string_view name) {
    static std::atomic<std::size_t> calls = 0;
    return fault_is(name) && calls++ == std::strtoul(std::getenv("NEBULA_FAULT_AFTER"), nullptr, 10);
}

int fail_for_lack_of_space() {
    errno = ENOSPC;
    return -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    struct stat status {};
    const bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (is_file && strikes_now("write")) return fail_for_lack_of_space();
    if (is_file && strikes_now("interrupt")) {
        std::raise(SIGINT);
        for (;;) pause();
    }
    if (is_file && (fault_is("full") || fault_is("kill"))) {
        static std::size_t room = std::strtoul(std::getenv("NEBULA_FAULT_AFTER"), nullptr, 10);
        if (room == 0) {
            if (fault_is("kill")) std::raise(SIGKILL);
            return fail_for_lack_of_space();
        }
        size = std::min(size, room);
        room -= size;
    }
    return syscall(SYS_write, descriptor, bytes, size);
}

extern "C" int fsync(int descriptor) {
    if (fault_is("trace")) std::fputs("@sync\n", stderr);
    return static_cast<int>(syscall(SYS_fsync, descriptor));
}

extern "C" int rename(const char* from, const char* to) noexcept {
    if (fault_is("trace")) std::fprintf(stderr, "@rename %s\n", to);
    if (strikes_now("rename")) return fail_for_lack_of_space();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

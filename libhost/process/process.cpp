#include "libhost/process/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace nebula {

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool stderr_is_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

std::optional<int> run_program(std::vector<std::string> words) {
    // The list ends with a null.
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    // What we have printed must come before what the program prints.
    std::fflush(stdout);
    pid_t child = 0;
    if (::posix_spawnp(&child, words.at(0).c_str(), nullptr, nullptr, arguments.data(), environ) != 0)
        return std::nullopt;
    int status = 0;
    if (::waitpid(child, &status, 0) != child || !WIFEXITED(status)) return std::nullopt;
    return WEXITSTATUS(status);
}

}  // namespace nebula

#include "libhost/process/process.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "libhost/process/spawn.hpp"

namespace nebula {

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::vector<std::string> whole_environment() {
    std::vector<std::string> variables;
    for (char** at = environ; *at != nullptr; ++at) variables.emplace_back(*at);
    return variables;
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
    // What we have printed must come before what the program prints.
    std::fflush(stdout);
    return spawn_and_wait({std::move(words), whole_environment()}).exit_code;
}

}  // namespace nebula

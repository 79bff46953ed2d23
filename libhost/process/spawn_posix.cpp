#include <spawn.h>
#include <sys/wait.h>

#include "libhost/process/spawn.hpp"

namespace nebula {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
}

}  // namespace

Ending spawn_and_wait(Launch launch) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        const int given = launch.streams.at(stream);
        if (given != stream) ::posix_spawn_file_actions_adddup2(&actions, given, stream);
    }
    pid_t child = 0;
    const int error =
        ::posix_spawnp(&child, launch.words.at(0).c_str(), &actions, nullptr,
                       null_terminated(launch.words).data(), null_terminated(launch.environment).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return {.start_error = error};
    int status = 0;
    if (::waitpid(child, &status, 0) != child || !WIFEXITED(status)) return {};
    return {.exit_code = WEXITSTATUS(status)};
}

}  // namespace nebula

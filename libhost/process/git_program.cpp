#include "libhost/process/git_program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <limits>

#include "libhost/files/output_files.hpp"
#include "libhost/files/read_file.hpp"
#include "libhost/process/process.hpp"
#include "libhost/process/spawn.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// A hook is run with these set for its own repository and folder, and we name both ourselves.
std::vector<std::string> environment_for_git() {
    constexpr std::array<std::string_view, 5> kDropped = {
        "GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_PREFIX=", "GIT_TERMINAL_PROMPT="};
    std::vector<std::string> variables = {"GIT_TERMINAL_PROMPT=0"};
    for (const std::string& variable : whole_environment()) {
        const auto is_it = [&](std::string_view name) { return variable.starts_with(name); };
        if (std::none_of(kDropped.begin(), kDropped.end(), is_it)) variables.emplace_back(variable);
    }
    return variables;
}

// `streams` are the files for its standard input, output and error. Returns whether it exits 0.
bool spawn_git(std::vector<std::string> words, const std::array<fs::path, 3>& streams) {
    const FileDescriptor input(::open(streams[0].c_str(), O_RDONLY | O_CLOEXEC));
    const FileDescriptor output(::open(streams[1].c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    const FileDescriptor errors(::open(streams[2].c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (!input || !output || !errors)
        fail(codes::kCannotWrite, "cannot make a temporary file: " + system_message(errno));
    const Ending ending =
        spawn_and_wait({std::move(words), environment_for_git(), {input.get(), output.get(), errors.get()}});
    if (ending.start_error != 0) {
        fail(codes::kBadGitRef, "git did not start: " + system_message(ending.start_error),
             "install git, and put it on the PATH");
    }
    return ending.exit_code == 0;
}

}  // namespace

std::string GitResult::first_line() const {
    return std::string(output.bytes().substr(0, output.bytes().find('\n')));
}

GitProgram::GitProgram() {
    std::error_code error;
    std::string name = (fs::temp_directory_path(error) / "nebula-git-XXXXXX").string();
    const auto delay = delay_interrupts();
    if (error || ::mkdtemp(name.data()) == nullptr) {
        fail(codes::kCannotWrite,
             "cannot make a temporary folder: " + (error ? error.message() : system_message(errno)),
             "set TMPDIR to a folder that can be written");
    }
    scratch_.emplace(identity_of(name));
}

GitResult GitProgram::run(const fs::path& folder, std::vector<std::string> words, std::string_view input) {
    const std::array<fs::path, 3> streams = {scratch_folder() / "input", scratch_folder() / "output",
                                             scratch_folder() / "errors"};
    // An earlier result may still be mapped, so its file is replaced and not written over.
    for (const fs::path& stream : streams) fs::remove(stream);
    OutputFiles files;
    files.add(streams[0], input);
    files.commit();
    words.insert(words.begin(), {"git", "-C", system_spelling(folder)});
    const bool has_succeeded = spawn_git(std::move(words), streams);
    const Limits unlimited{.bundle_bytes = std::numeric_limits<std::int64_t>::max()};
    return {has_succeeded, map_file(streams[1], contracts::kBundleBytesLimit, unlimited),
            read_first_line(streams[2]).value_or("")};
}

}  // namespace nebula

// This process and its surroundings.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

// Empty when it is not set.
std::string_view environment_variable(const char* name);

// Each is NAME=VALUE.
std::vector<std::string> whole_environment();

bool stderr_is_terminal();

// The file of the running program. Empty when the system does not tell.
std::filesystem::path program_file();

// A write past the limit on file sizes then fails, and can be cleaned up, instead of killing the process.
void survive_file_size_limit();

// Runs a program that is found on the PATH, with no shell and with our standard streams, and waits for it.
// Returns its exit code, or nothing when it did not start or was killed.
std::optional<int> run_program(std::vector<std::string> words);

}  // namespace nebula

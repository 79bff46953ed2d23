#pragma once

#include <map>
#include <string>

namespace nebula::wasm {

// The main function of each tool that a module holds.
using ToolTable = std::map<std::string, int (*)(int, char**)>;

// Answers a call whose arguments are the words of a command, from the tool's name on.
void run_tool_from(const ToolTable& tools);

}  // namespace nebula::wasm

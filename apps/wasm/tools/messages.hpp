// Findings as the tools print them, for a plugin or the preview to show.
#pragma once

#include <filesystem>

#include "libnebula/core/json.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula::wasm {

Json to_messages(const std::filesystem::path& file, const Diagnostics& findings);

// Call this in a catch block. A fault in a config is placed there, and not in `file`.
Json messages_of_current_exception(const std::filesystem::path& file);

}  // namespace nebula::wasm

// Failures as diagnostics, and diagnostics as reports spell them.
#pragma once

#include <string_view>

#include "libnebula/core/json.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula::cli {

std::string_view name_of(Severity severity);

// Call this in a catch block.
Diagnostics diagnose_current_exception();

Json to_json(const Diagnostic& diagnostic);

}  // namespace nebula::cli

// What a run came to, as text and as JSON.
#pragma once

#include <string>
#include <vector>

#include <nebula/inspect.hpp>
#include "apps/cli/support.hpp"

namespace nebula::cli {

// `is_portable` says that the run's digests are the same on every machine.
std::vector<std::string> describe(const RunSummary& summary, const SystemOptions& system, bool is_portable);

void add_to_report(const RunSummary& summary, const SystemOptions& system, Json& file);

}  // namespace nebula::cli

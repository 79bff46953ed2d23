#pragma once

#include <string_view>
#include <vector>

#include "libnebula/kinds/parts.hpp"

namespace nebula {

// What a kind knows of a part's keys, beyond the contracts.
struct KeyExceptions {
    std::vector<std::string_view> accepted;  // not in the contracts, and not to be reported
    std::vector<std::string_view> needed;    // not required, but their absence is reported
};

// Reports the keys that nothing reads. A misspelling of a key whose absence is reported is that one mistake.
void check_unknown_keys(const Part& part, const KeyExceptions& exceptions, Diagnostics& found);

}  // namespace nebula

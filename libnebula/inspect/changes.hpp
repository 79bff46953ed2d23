// The fields in which two effects differ. Both are migrated and their assets are refs, so their forms do not
// count.
#pragma once

#include <string>
#include <vector>

#include "libnebula/core/json.hpp"

namespace nebula {

struct Change {
    enum class Kind { changed, added, removed, reordered };

    Kind kind;
    std::string pointer;  // in the old effect for what is removed, otherwise in the new one
    std::string owner;    // the type of the initializer or behaviour that it lies in, if any
    // Within the effects; null where there is none.
    const Json* before;
    const Json* after;
};

// Items of a list are matched up, so one that is inserted does not change those after it. The order of keys
// counts only in a zone, where it is data.
std::vector<Change> find_changes(const Json& before, const Json& after);

}  // namespace nebula

#pragma once

#include <string>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/source_text.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// How the caller's user is told that a text cannot be patched. The cause follows `lead`.
struct PatchRefusal {
    std::string lead;
    std::string fix;
};

// Changes a JSON text as little as it can, so that it reads as `wanted`. Spacing, comments, quotes and the
// spelling of numbers stay, and what is added is laid out like its neighbours. Throws when a comment stands
// in a part that must go.
std::string patch_text(const SourceText& source, const Limits& limits, const Json& wanted,
                       const PatchRefusal& refusal, const JsonSubstitute& substitute = {});

}  // namespace nebula

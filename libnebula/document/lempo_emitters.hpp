// Lempo documents as the emitters of an effect.
#pragma once

#include <map>

#include "libnebula/core/json.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

// Whether a saved value is meant as a Lempo document or a list of them, valid or not.
bool looks_like_lempo(const Json& saved);

// An effect with one emitter for each document, and the way back.
Json wrap_lempo(Json saved);
Json unwrap_lempo(const Json& effect, bool as_list);

// Where a pointer into the wrapped effect leads in the saved value.
std::string unwrap_lempo_pointer(std::string_view pointer, bool as_list);

struct PreparedLempo {
    Diagnostics healing;
    std::string oldest_version;
    // For each entry that was added to `images`: its pointer, and that of the name in the first state to use
    // it.
    std::map<std::string, std::string> image_origins;
};

// Heals the document of each Lempo emitter, and lists in its `images` the names that its states use.
// Throws when a document is invalid.
PreparedLempo prepare_lempo_emitters(Json& effect);

}  // namespace nebula

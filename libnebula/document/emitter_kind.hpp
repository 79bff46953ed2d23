#pragma once

#include <string_view>

#include "libnebula/core/json.hpp"

namespace nebula {

// The text of an emitter's "kind", or nothing. That may be an old effect's own key, so an emitter with all
// that three-nebula needs names no kind, whatever the key says.
std::string_view named_kind(const Json& emitter);

}  // namespace nebula

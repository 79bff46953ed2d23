#pragma once

#include "libnebula/core/json.hpp"

namespace nebula {

// One of contracts::kEmitterKinds, or empty for any other emitter. `kind` may be an old effect's own key, so
// an emitter with all that three-nebula needs is three-nebula's whatever that says.
std::string_view emitter_kind(const Json& emitter);

bool has_stock_fields(const Json& emitter);

}  // namespace nebula

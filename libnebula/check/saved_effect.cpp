#include "libnebula/check/saved_effect.hpp"

#include <nlohmann/json.hpp>

namespace nebula {

EffectTree saved_effect(const DocumentState& document) {
    return {read_text(document.source(), document.limits()), document.tree().wrapping()};
}

}  // namespace nebula

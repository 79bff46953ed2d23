#pragma once

#include "libnebula/document/document_state.hpp"

namespace nebula {

// The effect as it was saved, before its assets became refs. This reads the text again, so a rule asks for it
// only once it has cause.
EffectTree saved_effect(const DocumentState& document);

}  // namespace nebula

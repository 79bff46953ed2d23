#pragma once

#include "libnebula/document/document_state.hpp"

namespace nebula {

// What keeps stock three-nebula from playing the file as it was saved. This is normal in a project that loads
// its effects through Nebula, so each is a note, and a warning only where a target says that three-nebula
// reads the file. The editor's wrapper is no finding: every export drops it. Pointers are within the effect.
Diagnostics check_loads_in_stock(const DocumentState& document, bool has_target);

}  // namespace nebula

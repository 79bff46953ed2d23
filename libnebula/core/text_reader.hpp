// Reads JSON, with comments and trailing commas, and JavaScript and TypeScript modules that export one
// literal. Nothing is ever run. Safe on untrusted text.
#pragma once

#include "libnebula/core/json.hpp"
#include "libnebula/core/source_text.hpp"
#include "nebula/document.hpp"
#include "nebula/limits.hpp"

namespace nebula {

Json read_text(const SourceText& source, const Limits& limits, TextForm* form = nullptr);

// Gives each diagnostic that has no line the place of its pointer, or of the nearest parent that exists.
// It reads the text again, so that an input with no findings pays nothing for places.
void place_diagnostics(const SourceText& source, const Limits& limits, Diagnostics& diagnostics);

}  // namespace nebula

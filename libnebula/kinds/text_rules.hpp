// What verifying finds in an effect's text, without running it. All pointers are within the effect.
#pragma once

#include <string_view>

#include "libnebula/kinds/parts.hpp"

namespace nebula {

// Each kind's own rules, and those below. `release` is that of three-nebula which must load the effect, or
// empty.
Diagnostics check_text(const Json& effect, std::string_view release = {});

// Angles that are written in degrees, in a field that takes radians.
void check_angles(const Part& part, Diagnostics& found);

// JSON.stringify() saves Infinity as null, and most fields do not read it back as that.
void check_nulls(const Part& part, Diagnostics& found);

// Update modules whose whole result a later one replaces.
void check_overwritten_modules(const Part& part, Diagnostics& found);

// What no release of three-nebula has: emitter kinds, and lists of renderers. Each is reported once.
Diagnostics find_extensions(const Json& effect);

// Ends a fix that makes a working effect look different.
inline constexpr std::string_view kChangesLook = " (this changes how the effect looks)";

}  // namespace nebula

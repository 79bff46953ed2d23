// What nebula-verify finds by reading. What makes the browser throw or hang is found by read_effect().
// All pointers are within the effect.
#pragma once

#include <array>

#include "libnebula/effect/effect_spec.hpp"
#include "libnebula/effect/parts.hpp"

namespace nebula {

// Keys that the runtime ignores, and names that it does not know.
void check_keys(const Part& part, Diagnostics& found);

// Values that give NaN, or that do not mean what they say.
void check_values(const Part& part, Diagnostics& found);
void check_zone(const Part& part, Diagnostics& found);

// Emitters that never emit or never stop, at the browser's own step.
void check_emitters(const EffectSpec& effect, Diagnostics& found);

// What an older release of three-nebula would reject or ignore.
void check_target(const Part& part, std::string_view release, Diagnostics& found);

// Keys that three-nebula's editor writes in place of those that the runtime reads.
struct Renaming {
    const contracts::Type* type;
    std::string_view written, read;
};
inline constexpr std::array<Renaming, 5> kRenamings{{{&contracts::kRandomDrift, "driftX", "x"},
                                                     {&contracts::kRandomDrift, "driftY", "y"},
                                                     {&contracts::kRandomDrift, "driftZ", "z"},
                                                     {&contracts::kRadius, "min", "width"},
                                                     {&contracts::kRadius, "max", "height"}}};

// The keys of a zone part's values, as three-nebula orders them.
std::vector<std::string> keys_of_zone(const Part& zone);

// Each colour of a Color behaviour, with its pointer.
std::vector<std::pair<Json*, std::string>> colours_of(const Part& part);

}  // namespace nebula

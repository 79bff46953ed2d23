// What verifying finds by reading three-nebula's emitters. What makes the browser throw or hang is found as
// they are read. All pointers are within the effect.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libnebula/kinds/parts.hpp"
#include "libnebula/kinds/repairer.hpp"

namespace nebula::classic {

// Keys that the runtime ignores, and names that it does not know.
void check_keys(const Part& part, Diagnostics& found);

// Values that give NaN, or that do not mean what they say.
void check_values(const Part& part, Diagnostics& found);

// These take an emitter, and are part of check_values().
void check_body(const Part& emitter, Diagnostics& found);
void check_repeated_behaviours(const Part& emitter, Diagnostics& found);

// Degrees where radians are read, and null where Infinity was meant.
void check_numbers(const Part& part, Diagnostics& found);

void check_zone(const Part& part, Diagnostics& found);

// What an older release of three-nebula would reject or ignore.
void check_target(const Part& part, std::string_view release, Diagnostics& found);

void repair_part(const Part& part, Repairer& repairer);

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

// Whether the part has both spellings of one key, so that renaming would lose a value.
bool has_both_spellings(const Part& part);

// The keys of a zone part's values, as three-nebula orders them.
std::vector<std::string> keys_of_zone(const Part& zone);
// The fields that so many values of a zone stand for.
std::span<const contracts::Field> zone_fields(const contracts::Type& zone, std::size_t values);

// Each colour of a Color behaviour, with its pointer.
std::vector<std::pair<Json*, std::string>> colours_of(const Part& part);

}  // namespace nebula::classic

// A simulation's particles as records, streamed so that they are never all in memory.
#pragma once

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {

using RecordVisitor = std::function<void(const Record&)>;

// Every field but the emitter, in the order of the contracts.
using RecordNumbers = std::array<double, contracts::kRecordFields.size() - 1>;
RecordNumbers numbers_of(const Record& p);

// Sorted by emitter, instance and spawn index.
void for_each_record(const Simulation& simulation, const RecordVisitor& visit);

// The SHA-256 of each record's emitter, a NUL, and its other 21 fields as little-endian doubles.
// Every NaN counts as the same one, and -0 as 0.
// Given an emitter's path, it covers only that emitter's records.
std::string digest_of(const Simulation& simulation, std::string_view only = {});

// Writes one line of a dump, in pieces.
void write_dump_line(const Simulation& simulation, const std::function<void(std::string_view)>& write);

}  // namespace nebula

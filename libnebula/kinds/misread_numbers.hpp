// Rules for numbers that are read as something else than was meant. Each kind lists the fields that they
// apply to.
#pragma once

#include <numbers>
#include <span>
#include <string_view>

#include "libnebula/kinds/parts.hpp"

namespace nebula {

struct RadianField {
    const contracts::Type* type;
    std::string_view name;
    double most = 2 * std::numbers::pi;  // a larger value says nothing that a smaller one cannot
};

// Finds angles that are written in degrees.
void check_angles(const Part& part, std::span<const RadianField> fields, Diagnostics& found);

// A field in which Infinity makes sense, and what null is read as there.
struct UnboundedField {
    const contracts::Type* type;
    std::string_view name;
    std::string_view meaning;
};

// JSON.stringify() saves Infinity as null, and these fields do not read it back as that.
void check_nulls(const Part& part, std::span<const UnboundedField> fields, Diagnostics& found);

}  // namespace nebula

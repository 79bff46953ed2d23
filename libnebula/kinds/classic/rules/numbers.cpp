#include <array>

#include "libnebula/kinds/classic/rules/rules.hpp"
#include "libnebula/kinds/misread_numbers.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

constexpr std::array<RadianField, 5> kRadianFields{{{&kPolarVelocity, "polarTheta"},
                                                    {&kPolarVelocity, "polarPhi"},
                                                    {&kRotation, "x"},
                                                    {&kRotation, "y"},
                                                    {&kRotation, "z"}}};

constexpr std::array<RadianField, 3> kAxes{{{&kVector, "x"}, {&kVector, "y"}, {&kVector, "z"}}};

constexpr std::array<UnboundedField, 6> kUnboundedFields{{{&kLife, "min", "a life of 1 second"},
                                                          {&kLife, "max", "the same as min"},
                                                          {&kMass, "min", "a mass of 1"},
                                                          {&kRate, "perSecondMin", "1 second"},
                                                          {&kAttraction, "radius", "a finite radius"},
                                                          {&kRepulsion, "radius", "a finite radius"}}};

}  // namespace

void check_numbers(const Part& part, Diagnostics& found) {
    if (!part.is_enabled || part.is_overwritten) return;
    check_angles(part, kRadianFields, found);
    // A child ignores its own rotation.
    if (part.depth == 0 && part.pointer.ends_with("/rotation")) check_angles(part, kAxes, found);
    check_nulls(part, kUnboundedFields, found);
}

}  // namespace nebula::classic

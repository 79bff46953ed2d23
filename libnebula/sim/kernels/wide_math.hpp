// SLEEF's deterministic functions for 4 and 8 lanes, in place. They are called through memory, from files
// that are compiled for their instruction set: elsewhere clang passes a wide vector on the stack, where SLEEF
// does not look for it.
#pragma once

#include <cstddef>

namespace nebula::kernels {

template <std::size_t Lanes>
struct WideMath {
    static void sin(double* values);
    static void cos(double* values);
    static void pow(double* values, const double* exponents);
};

}  // namespace nebula::kernels

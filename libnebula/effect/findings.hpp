#pragma once

#include <string_view>

#include "libnebula/core/errors.hpp"

namespace nebula {

// Whether one of `causes` has been found in the emitter at `pointer` or one above it, so that what follows
// from it need not be reported too. An empty pointer stands for any emitter.
bool is_explained(const Diagnostics& found, std::string_view pointer, std::initializer_list<Code> causes);

}  // namespace nebula

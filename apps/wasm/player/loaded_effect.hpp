#pragma once

#include <vector>

#include "nebula/effect.hpp"

namespace nebula::wasm {

// JavaScript holds one by its address, from load() until freeEffect(). Runs keep what they need of it.
struct LoadedEffect {
    Effect effect;
    std::vector<double> sound_seconds;  // empty when it is not heard
};

}  // namespace nebula::wasm

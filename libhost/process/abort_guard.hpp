// For a library that aborts where it should report a failure, as wgpu-native does when its device is lost.
#pragma once

#include <functional>

namespace nebula {

// Returns false if `call` aborts. Its frames are then dropped without unwinding, so it must own nothing, and
// what it was using may never be touched again.
bool survives(const std::function<void()>& call);

}  // namespace nebula

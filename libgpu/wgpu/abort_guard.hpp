// wgpu-native has no way to report a failed submit or wait: it aborts. That is just where a lost device
// shows.
#pragma once

#include <functional>

namespace nebula::gpu {

// Returns false if `call` aborts. Its frames are then dropped without unwinding, so it must own nothing, and
// what it was using may never be touched again.
bool survives(const std::function<void()>& call);

}  // namespace nebula::gpu

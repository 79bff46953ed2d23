// Takes the place of wgpu/ in a build without wgpu-native.
#include "libgpu/device.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula::gpu {

std::unique_ptr<Device> open_device() {
    fail(codes::kGpuUnavailable, "this build has no GPU part", "run scripts/add-gpu, or use --backend cpu");
}

}  // namespace nebula::gpu

// Takes the place of wgpu/ in a build without wgpu-native.
#include "libgpu/device.hpp"
#include "libnebula/core/errors.hpp"

#include <fmt/core.h>

namespace nebula::gpu {

std::unique_ptr<Device> open_device() {
    fail(codes::kGpuUnavailable, "this build has no GPU part",
         fmt::format("run scripts/add-gpu, or use {} cpu", option_name("backend")));
}

}  // namespace nebula::gpu

// wgpu-native, loaded on first use.
#pragma once

#include <wgpu.h>

// clang-format off
#define NEBULA_WGPU_FUNCTIONS(X) \
    X(AdapterGetInfo) X(AdapterGetLimits) X(AdapterInfoFreeMembers) X(AdapterRelease) X(AdapterRequestDevice) \
    X(BindGroupLayoutRelease) X(BindGroupRelease) X(BufferGetConstMappedRange) X(BufferMapAsync) \
    X(BufferRelease) X(BufferUnmap) X(CommandBufferRelease) X(CommandEncoderBeginComputePass) \
    X(CommandEncoderCopyBufferToBuffer) X(CommandEncoderFinish) X(CommandEncoderRelease) \
    X(ComputePassEncoderDispatchWorkgroups) X(ComputePassEncoderEnd) X(ComputePassEncoderRelease) \
    X(ComputePassEncoderSetBindGroup) X(ComputePassEncoderSetPipeline) X(ComputePipelineRelease) \
    X(CreateInstance) X(DeviceCreateBindGroup) X(DeviceCreateBindGroupLayout) X(DeviceCreateBuffer) \
    X(DeviceCreateCommandEncoder) X(DeviceCreateComputePipeline) X(DeviceCreatePipelineLayout) \
    X(DeviceCreateShaderModule) X(DeviceGetQueue) X(DevicePoll) X(DeviceRelease) X(InstanceRelease) \
    X(InstanceRequestAdapter) X(PipelineLayoutRelease) X(QueueRelease) X(QueueSubmitForIndex) \
    X(QueueWriteBuffer) X(ShaderModuleRelease)
// clang-format on

namespace nebula::gpu {

struct WgpuLibrary {
#define NEBULA_DECLARE(name) decltype(&wgpu##name) name;  // NOLINT(bugprone-macro-parentheses)
    NEBULA_WGPU_FUNCTIONS(NEBULA_DECLARE)
#undef NEBULA_DECLARE
};

// Throws gpu-unavailable when it is not installed.
const WgpuLibrary& wgpu();

}  // namespace nebula::gpu

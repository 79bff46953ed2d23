#include "libgpu/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

#include "libgpu/wgpu/library.hpp"
#include "libhost/process/abort_guard.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::gpu {
namespace {

// Each holds its uploads until it has run, so the CPU may not get far ahead.
constexpr std::size_t kSubmissionsInFlight = 16;

std::string text_of(WGPUStringView view) {
    if (view.data == nullptr) return {};
    return view.length == WGPU_STRLEN ? std::string(view.data) : std::string(view.data, view.length);
}

std::string on_one_line(const std::string& text) {
    std::string line;
    for (const std::string_view part : split(text, '\n')) {
        if (!trim(part).empty()) line.append(line.empty() ? "" : " ").append(trim(part));
    }
    return clip(line, 400);
}

// wgpu-native answers a request before it returns.
template <typename Status, typename Handle>
void keep_answer(Status /*status*/, Handle handle, WGPUStringView /*message*/, void* answer,
                 void* /*unused*/) {
    *static_cast<Handle*>(answer) = handle;
}

template <typename Reason>
void note_failure(const WGPUDevice* /*device*/, Reason /*reason*/, WGPUStringView message, void* failure,
                  void* /*unused*/) {
    std::string& first = *static_cast<std::string*>(failure);
    if (first.empty()) first = "it says \"" + on_one_line(text_of(message)) + '"';
}

WGPUBuffer handle_of(const Buffer& buffer) {
    return static_cast<WGPUBuffer>(buffer.handle.get());
}

class WgpuDevice : public Device {
    template <typename Object>
    using Owned = std::shared_ptr<Object>;

public:
    WgpuDevice() {
        find_adapter();
        request_device();
        lay_out_bindings();
    }

    ~WgpuDevice() override {
        attempt([&] { api_.DevicePoll(device_.get(), true, nullptr); });
    }

    const Adapter& adapter() const override { return description_; }

    // A flipbook runs an effect several times.
    Pipeline compile(const std::string& wgsl) override {
        Pipeline& pipeline = pipelines_[wgsl];
        if (pipeline) return pipeline;
        const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, {wgsl.data(), wgsl.size()}};
        const WGPUShaderModuleDescriptor shader{&source.chain};
        const auto module =
            make(api_.ShaderModuleRelease, api_.DeviceCreateShaderModule, device_.get(), &shader);
        const WGPUComputePipelineDescriptor descriptor{
            .layout = pipeline_layout_.get(), .compute = {.module = module.get(), .entryPoint = {"main", 4}}};
        return pipeline = make(api_.ComputePipelineRelease, api_.DeviceCreateComputePipeline, device_.get(),
                               &descriptor);
    }

    Buffer allocate(std::uint64_t size, Use use) override {
        return create_buffer(size, WGPUBufferUsage_CopySrc | (use == Use::uniform ? WGPUBufferUsage_Uniform
                                                                                  : WGPUBufferUsage_Storage));
    }

    void write(const Buffer& to, std::uint64_t offset, std::span<const std::byte> bytes) override {
        if (!bytes.empty())
            call(api_.QueueWriteBuffer, queue_.get(), handle_of(to), offset, bytes.data(), bytes.size());
    }

    void copy(const Buffer& from, const Buffer& to, std::uint64_t offset, std::uint64_t size) override {
        submit([&](WGPUCommandEncoder encoder) {
            call(api_.CommandEncoderCopyBufferToBuffer, encoder, handle_of(from), 0U, handle_of(to), offset,
                 size);
        });
    }

    void dispatch(const Pipeline& pipeline, Bindings bindings, std::uint32_t columns,
                  std::uint32_t rows) override {
        std::array<WGPUBindGroupEntry, Bindings::extent> entries{};
        for (std::uint32_t i = 0; i < entries.size(); ++i)
            entries[i] = {.binding = i, .buffer = handle_of(*bindings[i]), .size = bindings[i]->size};
        const WGPUBindGroupDescriptor descriptor{
            .layout = group_layout_.get(), .entryCount = entries.size(), .entries = entries.data()};
        const auto group =
            make(api_.BindGroupRelease, api_.DeviceCreateBindGroup, device_.get(), &descriptor);
        submit([&](WGPUCommandEncoder encoder) {
            const auto pass =
                make(api_.ComputePassEncoderRelease, api_.CommandEncoderBeginComputePass, encoder, nullptr);
            call(api_.ComputePassEncoderSetPipeline, pass.get(),
                 static_cast<WGPUComputePipeline>(pipeline.get()));
            call(api_.ComputePassEncoderSetBindGroup, pass.get(), 0U, group.get(), 0U, nullptr);
            call(api_.ComputePassEncoderDispatchWorkgroups, pass.get(), columns, rows, 1U);
            call(api_.ComputePassEncoderEnd, pass.get());
        });
    }

    void read(const Buffer& from, std::span<std::byte> bytes) override {
        if (bytes.empty()) return;
        const Buffer staging = create_buffer(bytes.size(), WGPUBufferUsage_MapRead);
        copy(from, staging, 0, bytes.size());
        const auto note = [](WGPUMapAsyncStatus status, WGPUStringView, void* is_mapped, void*) {
            *static_cast<bool*>(is_mapped) = status == WGPUMapAsyncStatus_Success;
        };
        is_mapped_ = false;
        call(api_.BufferMapAsync, handle_of(staging), WGPUMapMode_Read, 0U, bytes.size(),
             WGPUBufferMapCallbackInfo{nullptr, WGPUCallbackMode_AllowSpontaneous, note, &is_mapped_});
        call(api_.DevicePoll, device_.get(), true, nullptr);
        if (!is_mapped_) failure_ = "its results cannot be read";
        const void* mapped = nullptr;
        call([&] { mapped = api_.BufferGetConstMappedRange(handle_of(staging), 0, bytes.size()); });
        std::memcpy(bytes.data(), mapped, bytes.size());
        call(api_.BufferUnmap, handle_of(staging));
    }

private:
    // After a failure nothing is called again, not even to release what is held.
    void attempt(const std::function<void()>& action) {
        if (failure_.empty() && !survives(action)) failure_ = "the device was lost, or is out of memory";
    }

    template <typename Function, typename... Arguments>
    void call(Function function, Arguments... arguments) {
        attempt([&] { function(arguments...); });
        if (failure_.empty()) return;
        fail(codes::kGpuFailed, fmt::format("{} failed: {}", description_.name, failure_),
             fmt::format("run it again, or use {} cpu", option_name("backend")));
    }

    template <typename Object>
    Owned<Object> own(void (*release)(Object*), Object* object) {
        return {object, [this, release](Object* old) { attempt([&] { release(old); }); }};
    }

    template <typename Object, typename Function, typename... Arguments>
    Owned<Object> make(void (*release)(Object*), Function create, Arguments... arguments) {
        Object* object = nullptr;
        call([&] { object = create(arguments...); });
        return own(release, object);
    }

    // OpenGL is left out, since wgpu would fall back to it without a word.
    void find_adapter() {
        const WGPUInstanceExtras extras{{nullptr, static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                        WGPUInstanceBackend_Primary,
                                        WGPUInstanceFlag_DiscardHalLabels};
        const WGPUInstanceDescriptor descriptor{&extras.chain};
        instance_ = make(api_.InstanceRelease, api_.CreateInstance, &descriptor);
        const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                                .powerPreference = WGPUPowerPreference_HighPerformance};
        WGPUAdapter adapter = nullptr;
        call(api_.InstanceRequestAdapter, instance_.get(), &options,
             WGPURequestAdapterCallbackInfo{nullptr, WGPUCallbackMode_AllowSpontaneous, keep_answer,
                                            &adapter});
        if (adapter == nullptr)
            fail(codes::kGpuUnavailable, "there is no Vulkan adapter",
                 fmt::format("install your GPU's Vulkan driver, or use {} cpu", option_name("backend")));
        adapter_ = own(api_.AdapterRelease, adapter);
        WGPUAdapterInfo info{};
        call(api_.AdapterGetInfo, adapter, &info);
        description_ = {text_of(info.device), info.adapterType == WGPUAdapterType_DiscreteGPU ||
                                                  info.adapterType == WGPUAdapterType_IntegratedGPU};
        call(api_.AdapterInfoFreeMembers, info);
    }

    // With the adapter's own limits, since the default ones stop a buffer at 128 MiB.
    void request_device() {
        WGPULimits limits{};
        call(api_.AdapterGetLimits, adapter_.get(), &limits);
        description_.most_buffer_bytes = std::min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
        const WGPUDeviceDescriptor descriptor{
            .requiredLimits = &limits,
            .deviceLostCallbackInfo = {nullptr, WGPUCallbackMode_AllowSpontaneous, note_failure, &failure_},
            .uncapturedErrorCallbackInfo = {nullptr, note_failure, &failure_}};
        WGPUDevice device = nullptr;
        call(api_.AdapterRequestDevice, adapter_.get(), &descriptor,
             WGPURequestDeviceCallbackInfo{nullptr, WGPUCallbackMode_AllowSpontaneous, keep_answer, &device});
        if (device == nullptr)
            fail(codes::kGpuUnavailable, description_.name + " gives no device",
                 fmt::format("update its driver, or use {} cpu", option_name("backend")));
        device_ = own(api_.DeviceRelease, device);
        queue_ = make(api_.QueueRelease, api_.DeviceGetQueue, device);
    }

    void lay_out_bindings() {
        std::array<WGPUBindGroupLayoutEntry, Bindings::extent> entries{};
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = {
                .binding = i,
                .visibility = WGPUShaderStage_Compute,
                .buffer = {.type = i == 0 ? WGPUBufferBindingType_Uniform : WGPUBufferBindingType_Storage}};
        }
        const WGPUBindGroupLayoutDescriptor group{.entryCount = entries.size(), .entries = entries.data()};
        group_layout_ =
            make(api_.BindGroupLayoutRelease, api_.DeviceCreateBindGroupLayout, device_.get(), &group);
        WGPUBindGroupLayout layout = group_layout_.get();
        const WGPUPipelineLayoutDescriptor pipeline{.bindGroupLayoutCount = 1, .bindGroupLayouts = &layout};
        pipeline_layout_ =
            make(api_.PipelineLayoutRelease, api_.DeviceCreatePipelineLayout, device_.get(), &pipeline);
    }

    Buffer create_buffer(std::uint64_t size, WGPUBufferUsage usage) {
        const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
        return {make(api_.BufferRelease, api_.DeviceCreateBuffer, device_.get(), &descriptor), size};
    }

    void submit(const std::function<void(WGPUCommandEncoder)>& record) {
        const auto encoder =
            make(api_.CommandEncoderRelease, api_.DeviceCreateCommandEncoder, device_.get(), nullptr);
        record(encoder.get());
        const auto commands =
            make(api_.CommandBufferRelease, api_.CommandEncoderFinish, encoder.get(), nullptr);
        WGPUSubmissionIndex& oldest = in_flight_[submissions_++ % in_flight_.size()];
        if (oldest != 0) call(api_.DevicePoll, device_.get(), true, &oldest);
        WGPUCommandBuffer list = commands.get();
        call([&] { oldest = api_.QueueSubmitForIndex(queue_.get(), 1, &list); });
    }

    const WgpuLibrary& api_ = wgpu();
    std::string failure_;
    bool is_mapped_ = false;
    Adapter description_{"the GPU"};
    Owned<WGPUInstanceImpl> instance_;
    Owned<WGPUAdapterImpl> adapter_;
    Owned<WGPUDeviceImpl> device_;
    Owned<WGPUQueueImpl> queue_;
    Owned<WGPUBindGroupLayoutImpl> group_layout_;
    Owned<WGPUPipelineLayoutImpl> pipeline_layout_;
    std::map<std::string, Pipeline> pipelines_;
    std::array<WGPUSubmissionIndex, kSubmissionsInFlight> in_flight_{};
    std::size_t submissions_ = 0;
};

}  // namespace

std::unique_ptr<Device> open_device() {
    return std::make_unique<WgpuDevice>();
}

}  // namespace nebula::gpu

// The little of WebGPU that the simulation needs. Commands take effect in the order of the calls. Every call
// throws gpu-failed once the device is lost, or has refused anything.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "nebula/gpu.hpp"

namespace nebula::gpu {

// It starts as zeros, and must not outlive its device.
struct Buffer {
    std::shared_ptr<void> handle;
    std::uint64_t size = 0;
};

// WebGPU promises no more.
inline constexpr std::size_t kStorageBuffers = 8;

class Device {
public:
    enum class Use : std::uint8_t { uniform, storage };
    using Pipeline = std::shared_ptr<void>;
    // The uniform buffer, then those for storage.
    using Bindings = std::span<const Buffer* const, 1 + kStorageBuffers>;

    virtual ~Device() = default;

    virtual const Adapter& adapter() const = 0;
    virtual Pipeline compile(const std::string& wgsl) = 0;
    virtual Buffer allocate(std::uint64_t size, Use use) = 0;
    virtual void write(const Buffer& to, std::uint64_t offset, std::span<const std::byte> bytes) = 0;
    // From the start of `from`.
    virtual void copy(const Buffer& from, const Buffer& to, std::uint64_t offset, std::uint64_t size) = 0;
    virtual void dispatch(const Pipeline& pipeline, Bindings bindings, std::uint32_t columns,
                          std::uint32_t rows) = 0;
    // Waits for all that came before.
    virtual void read(const Buffer& from, std::span<std::byte> bytes) = 0;
};

// The fastest adapter's. Throws gpu-unavailable.
std::unique_ptr<Device> open_device();

}  // namespace nebula::gpu

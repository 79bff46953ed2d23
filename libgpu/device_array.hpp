#pragma once

#include <algorithm>
#include <utility>

#include "libgpu/device.hpp"

namespace nebula::gpu {

// A buffer of items. A copy has a buffer of its own, with the same contents.
template <typename Item>
class DeviceArray {
public:
    explicit DeviceArray(Device& device) : device_(device) {}
    DeviceArray(const DeviceArray& other) : device_(other.device_) {
        if (other.buffer_.handle) take_over(other.buffer_, other.buffer_.size);
    }
    DeviceArray(DeviceArray&& other) noexcept = default;

    const Buffer& buffer() const { return buffer_; }

    // It keeps what the array holds. Even an array that is not used must be bound, so none stays empty.
    void reserve(std::uint64_t count) {
        constexpr std::uint64_t kLeast = 256;
        const std::uint64_t capacity = buffer_.size / sizeof(Item);
        if (buffer_.handle && count <= capacity) return;
        const std::uint64_t most = device_.adapter().most_buffer_bytes / sizeof(Item);
        const std::uint64_t roomy = std::min(std::max(2 * capacity, kLeast), most);
        take_over(buffer_, std::max(count, roomy) * sizeof(Item));
    }

private:
    void take_over(const Buffer& contents, std::uint64_t size) {
        Buffer made = device_.allocate(size, Device::Use::storage);
        if (contents.handle) device_.copy(contents, made, 0, contents.size);
        buffer_ = std::move(made);
    }

    Device& device_;
    Buffer buffer_;
};

}  // namespace nebula::gpu

#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace nebula {

// The bytes of an input, wherever they are kept. Copies share them.
class FileContent {
public:
    using Release = void (*)(std::string_view part);

    explicit FileContent(std::string bytes);

    // Bytes that `owner` keeps alive, such as a mapped file.
    FileContent(std::shared_ptr<const void> owner, std::string_view bytes, Release on_release = nullptr)
        : owner_(std::move(owner)), bytes_(bytes), on_release_(on_release) {}

    // `bytes` must outlive the result and its copies.
    static FileContent borrow(std::string_view bytes) { return {nullptr, bytes}; }

    std::string_view bytes() const { return bytes_; }

    // A hint that `part` will not be needed soon, so that it need not stay in memory. It stays readable.
    void release(std::string_view part) const;

private:
    std::shared_ptr<const void> owner_;
    std::string_view bytes_;
    Release on_release_ = nullptr;
};

// Like reserve(), for a buffer that may be large and is about to be filled.
void reserve_large(std::string& buffer, std::size_t size);

}  // namespace nebula

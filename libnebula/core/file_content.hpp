#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "libnebula/contracts/generated/contracts.hpp"

namespace nebula {

// The bytes of an input. A large file is mapped instead of copied. Copies share the bytes.
class FileContent {
public:
    explicit FileContent(std::string bytes);

    // "-" is standard input. Throws when the file cannot be read or is past `limit`.
    static FileContent read(const std::filesystem::path& path, const contracts::Limit& limit,
                            const Limits& limits);

    std::string_view bytes() const { return bytes_; }

    // A hint that `part` will not be needed soon, so that it need not stay in memory. It stays readable.
    void release(std::string_view part) const;

private:
    FileContent(std::shared_ptr<const void> mapping, std::size_t size);

    std::shared_ptr<const void> owner_;
    std::string_view bytes_;
    bool is_mapped_ = false;
};

std::string read_file(const std::filesystem::path& path, const contracts::Limit& limit, const Limits& limits);

// Like reserve(), but asks for huge pages: faulting in small ones costs more than filling them.
void reserve_large(std::string& buffer, std::size_t size);

}  // namespace nebula

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "libhost/files/file_descriptor.hpp"
#include "nebula/output.hpp"

namespace nebula {

// The file that an output would replace. Nothing is written until the output differs from it, so one that has
// not changed costs no writing at all.
class OldFile {
public:
    explicit OldFile(const std::filesystem::path& path);

    // Whether the file goes on with these bytes, after all those that have matched so far.
    bool continues_with(std::string_view bytes);
    std::uint64_t matched() const { return matched_; }
    bool has_all_matched() const;
    // Returns false when they can no longer be read.
    bool copy_matched(const ByteSink& sink) const;

    // Whether the file at `other` has just the bytes of this one.
    bool is_same_as(const std::filesystem::path& other) &&;

private:
    using Buffer = std::array<char, 1 << 16>;

    std::string_view read_at(std::uint64_t offset, std::uint64_t most, Buffer& buffer) const;

    FileDescriptor file_;
    std::uint64_t matched_ = 0;
};

}  // namespace nebula

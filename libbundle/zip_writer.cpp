#include "libbundle/zip_writer.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kVersionNeeded = 10;   // 1.0: stored entries
constexpr std::uint64_t kMadeOnUnix = 0x031e;  // so that the mode below is honoured
constexpr std::uint64_t kFirstDosDate = 0x21;  // 1 January 1980
constexpr std::uint64_t kFileMode = 0100644;

void put(std::string& out, std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
}

// The fields that an entry's own header and its directory record have in common.
std::string shared_fields(std::string_view name, std::string_view bytes) {
    std::string fields;
    put(fields, kVersionNeeded, 2);
    put(fields, 0, 6);  // no flags, stored, midnight
    put(fields, kFirstDosDate, 2);
    put(fields, libdeflate_crc32(0, bytes.data(), bytes.size()), 4);
    put(fields, bytes.size(), 4);
    put(fields, bytes.size(), 4);
    put(fields, name.size(), 2);
    put(fields, 0, 2);  // no extra field
    return fields;
}

}  // namespace

void ZipWriter::add(std::string_view name, std::string_view bytes) {
    const std::string fields = shared_fields(name, bytes);
    directory_ += "PK\1\2";
    put(directory_, kMadeOnUnix, 2);
    directory_ += fields;
    put(directory_, 0, 6);  // no comment, first disk, binary
    put(directory_, kFileMode << 16, 4);
    put(directory_, offset_, 4);
    directory_ += name;

    const std::string& header = headers_.emplace_back("PK\3\4" + fields + std::string(name));
    parts_.insert(parts_.end(), {header, bytes});
    offset_ += header.size() + bytes.size();
    if (offset_ >= UINT32_MAX) {
        fail(codes::kLimitExceeded, "a bundle cannot be larger than 4 GiB",
             fmt::format("export with {} instead", option_name("to_files()")));
    }
}

const std::vector<std::string_view>& ZipWriter::finish() {
    const std::size_t directory_size = directory_.size();
    directory_ += "PK\5\6";
    put(directory_, 0, 4);  // one disk
    put(directory_, headers_.size(), 2);
    put(directory_, headers_.size(), 2);
    put(directory_, directory_size, 4);
    put(directory_, offset_, 4);
    put(directory_, 0, 2);  // no comment
    parts_.emplace_back(directory_);
    return parts_;
}

}  // namespace nebula

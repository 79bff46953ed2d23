#include "libnebula/core/file_content.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/posix_file.hpp"

namespace nebula {
namespace {

constexpr std::size_t kLargeSize = 2 << 20;

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
    const int cause = errno;
    fail(codes::kCannotRead, fmt::format("cannot read {}: {}", path.string(), system_message(cause)));
}

struct OpenFile {
    FileDescriptor descriptor;
    std::size_t size;  // 0 when it is not known, as with a pipe
};

OpenFile open_file(const std::filesystem::path& path, const contracts::Limit& limit, const Limits& limits) {
    const bool is_stdin = path == "-";
    FileDescriptor descriptor(is_stdin ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!descriptor || ::fstat(descriptor.get(), &status) != 0) fail_to_read(path);
    const auto size = S_ISREG(status.st_mode) && !is_stdin ? static_cast<std::size_t>(status.st_size) : 0;
    check_limit(limit, limits, size, path.filename().string());
    return {std::move(descriptor), size};
}

std::string read_all(const OpenFile& file, const std::filesystem::path& path, const contracts::Limit& limit,
                     const Limits& limits) {
    constexpr std::size_t kChunk = 1 << 16;
    std::string bytes;
    // One spare byte shows the end of the file without growing the buffer.
    reserve_large(bytes, file.size + 1);
    bytes.resize(file.size + 1);
    for (std::size_t filled = 0;;) {
        if (filled == bytes.size()) bytes.resize(filled + kChunk);
        const ssize_t count = ::read(file.descriptor.get(), bytes.data() + filled, bytes.size() - filled);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) fail_to_read(path);
        if (count == 0) {
            bytes.resize(filled);
            return bytes;
        }
        filled += static_cast<std::size_t>(count);
        if (filled > limits.*limit.value) throw Error(limit_exceeded(limit, limits, "the input is too long"));
    }
}

// Applies advice to the pages that lie wholly inside a range.
void advise(const char* start, std::size_t size, int advice) {
    static const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    const std::size_t lead = (page - reinterpret_cast<std::uintptr_t>(start) % page) % page;
    if (size >= lead + page) ::madvise(const_cast<char*>(start) + lead, (size - lead) / page * page, advice);
}

}  // namespace

FileContent::FileContent(std::string bytes) {
    auto owned = std::make_shared<const std::string>(std::move(bytes));
    bytes_ = *owned;
    owner_ = std::move(owned);
}

FileContent::FileContent(std::shared_ptr<const void> mapping, std::size_t size)
    : owner_(std::move(mapping)), bytes_(static_cast<const char*>(owner_.get()), size), is_mapped_(true) {}

FileContent FileContent::read(const std::filesystem::path& path, const contracts::Limit& limit,
                              const Limits& limits) {
    const OpenFile file = open_file(path, limit, limits);
    if (file.size >= kLargeSize) {
        void* start = ::mmap(nullptr, file.size, PROT_READ, MAP_PRIVATE, file.descriptor.get(), 0);
        const auto unmap = [size = file.size](void* mapping) { ::munmap(mapping, size); };
        if (start != MAP_FAILED) return {std::shared_ptr<void>(start, unmap), file.size};
    }
    return FileContent(read_all(file, path, limit, limits));
}

void FileContent::release(std::string_view part) const {
    if (is_mapped_) advise(part.data(), part.size(), MADV_DONTNEED);
}

std::string read_file(const std::filesystem::path& path, const contracts::Limit& limit,
                      const Limits& limits) {
    return read_all(open_file(path, limit, limits), path, limit, limits);
}

void reserve_large(std::string& buffer, std::size_t size) {
    buffer.reserve(size);
#ifdef MADV_HUGEPAGE
    if (size >= kLargeSize) advise(buffer.data(), size, MADV_HUGEPAGE);
#endif
}

}  // namespace nebula

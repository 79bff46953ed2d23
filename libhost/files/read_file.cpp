#include "libhost/files/read_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <fstream>

#include "libhost/files/file_descriptor.hpp"
#include "libhost/platform/memory.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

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
    const auto size = S_ISREG(status.st_mode) && !is_stdin ? static_cast<std::uint64_t>(status.st_size) : 0;
    check_limit(limit, limits, size, path.filename().string());
    if (size >= std::string().max_size()) throw std::bad_alloc();
    return {std::move(descriptor), static_cast<std::size_t>(size)};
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

}  // namespace

std::string read_file(const std::filesystem::path& path, const contracts::Limit& limit,
                      const Limits& limits) {
    return read_all(open_file(path, limit, limits), path, limit, limits);
}

FileContent map_file(const std::filesystem::path& path, const contracts::Limit& limit, const Limits& limits) {
    const OpenFile file = open_file(path, limit, limits);
    if (file.size >= platform::kLargeSize) {
        void* start = ::mmap(nullptr, file.size, PROT_READ, MAP_PRIVATE, file.descriptor.get(), 0);
        const auto unmap = [size = file.size](void* mapping) { ::munmap(mapping, size); };
        if (start != MAP_FAILED) {
            return {std::shared_ptr<void>(start, unmap),
                    {static_cast<const char*>(start), file.size},
                    platform::release_mapped_pages};
        }
    }
    return FileContent(read_all(file, path, limit, limits));
}

std::string read_start(const std::filesystem::path& path, std::size_t size) {
    std::string start(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(start.data(), static_cast<std::streamsize>(size));
    start.resize(static_cast<std::size_t>(stream.gcount()));
    return start;
}

std::optional<std::string> read_first_line(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::string line;
    if (!std::getline(stream, line)) return std::nullopt;
    return line;
}

}  // namespace nebula

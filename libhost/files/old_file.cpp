#include "libhost/files/old_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

namespace nebula {
namespace {

int open_if_regular(const std::filesystem::path& path) {
    struct stat status {};
    const bool is_regular = ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    return is_regular ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
}

}  // namespace

OldFile::OldFile(const std::filesystem::path& path) : file_(open_if_regular(path)) {}

bool OldFile::continues_with(std::string_view bytes) {
    Buffer buffer;
    for (std::size_t done = 0; done < bytes.size();) {
        const std::string_view piece = read_at(matched_ + done, bytes.size() - done, buffer);
        if (piece.empty() || !bytes.substr(done).starts_with(piece)) return false;
        done += piece.size();
    }
    matched_ += bytes.size();
    return true;
}

bool OldFile::has_all_matched() const {
    struct stat status {};
    return file_ && ::fstat(file_.get(), &status) == 0 &&
           static_cast<std::uint64_t>(status.st_size) == matched_;
}

bool OldFile::copy_matched(const ByteSink& sink) const {
    Buffer buffer;
    for (std::uint64_t done = 0; done < matched_;) {
        const std::string_view piece = read_at(done, matched_ - done, buffer);
        if (piece.empty()) return false;
        sink(piece);
        done += piece.size();
    }
    return true;
}

bool OldFile::is_same_as(const std::filesystem::path& other) && {
    const FileDescriptor file(::open(other.c_str(), O_RDONLY | O_CLOEXEC));
    Buffer buffer;
    for (;;) {
        const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
        if (count <= 0) return count == 0 && has_all_matched();
        if (!continues_with({buffer.data(), static_cast<std::size_t>(count)})) return false;
    }
}

// Empty at the end of the file, and when it cannot be read.
std::string_view OldFile::read_at(std::uint64_t offset, std::uint64_t most, Buffer& buffer) const {
    if (!file_) return {};
    const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(most, buffer.size()));
    const ssize_t count = ::pread(file_.get(), buffer.data(), size, static_cast<off_t>(offset));
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace nebula

#include "libhost/files/output_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "libhost/files/file_descriptor.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;
using Buffer = std::array<char, 1 << 16>;

[[noreturn]] void fail_to_write(const fs::path& path, int cause = errno) {
    fail(codes::kCannotWrite,
         fmt::format("cannot write {}: {}", path == "-" ? "standard output" : path.string(),
                     system_message(cause)));
}

// The file that an output would replace. Nothing is written until the output differs from it, so one that has
// not changed costs no writing at all.
class OldFile {
public:
    explicit OldFile(const fs::path& path) : path_(path), file_(open_if_regular(path)) {}

    // Whether the file goes on with these bytes, after all those that have matched so far.
    bool continues_with(std::string_view bytes) {
        Buffer buffer;
        for (std::size_t done = 0; done < bytes.size();) {
            const std::string_view piece = read_at(matched_ + done, bytes.size() - done, buffer);
            if (piece.empty() || !bytes.substr(done).starts_with(piece)) return false;
            done += piece.size();
        }
        matched_ += bytes.size();
        return true;
    }

    std::uint64_t matched() const { return matched_; }

    bool has_all_matched() const {
        struct stat status {};
        return file_ && ::fstat(file_.get(), &status) == 0 &&
               static_cast<std::uint64_t>(status.st_size) == matched_;
    }

    void copy_matched(const ByteSink& sink) const {
        Buffer buffer;
        for (std::uint64_t done = 0; done < matched_;) {
            const std::string_view piece = read_at(done, matched_ - done, buffer);
            if (piece.empty()) fail_to_write(path_, EIO);
            sink(piece);
            done += piece.size();
        }
    }

private:
    static int open_if_regular(const fs::path& path) {
        struct stat status {};
        const bool is_regular = ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
        return is_regular ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    }

    // Empty at the end of the file, and when it cannot be read.
    std::string_view read_at(std::uint64_t offset, std::uint64_t most, Buffer& buffer) const {
        if (!file_) return {};
        const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(most, buffer.size()));
        const ssize_t count = ::pread(file_.get(), buffer.data(), size, static_cast<off_t>(offset));
        return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    }

    fs::path path_;
    FileDescriptor file_;
    std::uint64_t matched_ = 0;
};

void sync_path(const fs::path& path) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    // EINVAL is a file system that has no such operation for folders.
    if (!file || (::fsync(file.get()) != 0 && errno != EINVAL)) fail_to_write(path);
}

fs::path temporary_name(const fs::path& folder) {
    static std::atomic<unsigned> serial{0};
    for (;;) {
        fs::path name = folder / fmt::format(".nebula-{}-{}.tmp", ::getpid(), serial++);
        if (::access(name.c_str(), F_OK) != 0) return name;
    }
}

// A file with no name leaves nothing behind when the process is killed. Not every system has them.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    static const bool can_link = ::access("/proc/self/fd", X_OK) == 0;
    if (can_link) return ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

bool give_name(const FileDescriptor& file, const fs::path& name) {
    const std::string handle = fmt::format("/proc/self/fd/{}", file.get());
    return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

// Best effort: some file systems have no owners or modes, and only root may give a file away.
void copy_ownership(const FileDescriptor& file, const struct stat& from) {
    [[maybe_unused]] const int ignored = ::fchown(file.get(), from.st_uid, from.st_gid);
    ::fchmod(file.get(), from.st_mode & 0777);
}

bool have_same_bytes(const fs::path& written, const fs::path& target) {
    std::error_code error;
    if (fs::file_size(written, error) != fs::file_size(target, error) || error) return false;
    OldFile old(target);
    const FileDescriptor file(::open(written.c_str(), O_RDONLY | O_CLOEXEC));
    Buffer buffer;
    for (;;) {
        const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
        if (count <= 0) return count == 0 && old.has_all_matched();
        if (!old.continues_with({buffer.data(), static_cast<std::size_t>(count)})) return false;
    }
}

fs::path behind_link(const fs::path& path) {
    std::error_code error;
    return fs::is_symlink(path, error) && fs::exists(path, error) ? fs::canonical(path) : path;
}

}  // namespace

OutputFiles::~OutputFiles() {
    for (const Staged& staged : staged_) {
        if (staged.has_name) ::unlink(staged.temporary.c_str());
    }
    for (auto folder = created_folders_.rbegin(); folder != created_folders_.rend(); ++folder) {
        ::rmdir(folder->c_str());
    }
}

void OutputFiles::add(const fs::path& path, std::string_view bytes) {
    add_streamed(path, [&](const ByteSink& sink) { sink(bytes); });
}

void OutputFiles::add_streamed(const fs::path& path, const Producer& produce) {
    if (!is_stream(path)) return stage(behind_link(path), produce);
    // Opening a pipe waits for its reader, so it is left until there is something to write.
    Staged* stream = nullptr;
    produce([&](std::string_view bytes) {
        if (stream == nullptr) stream = &begin(path, true);
        write(*stream, bytes);
    });
}

ByteSink OutputFiles::open(const fs::path& path) {
    Staged& staged = is_stream(path) ? begin(path, true) : begin(behind_link(path), false);
    return [this, &staged](std::string_view bytes) { write(staged, bytes); };
}

void OutputFiles::add_inside(const fs::path& folder, const fs::path& name, std::string_view bytes) {
    std::error_code error;
    if (name.has_parent_path() && fs::is_symlink(folder / name.parent_path(), error)) {
        fail(codes::kCannotWrite,
             fmt::format("cannot write into {}: it is a link", (folder / name.parent_path()).string()),
             "make it a real folder, or write somewhere else");
    }
    stage(folder / name, [&](const ByteSink& sink) { sink(bytes); });
}

void OutputFiles::add_inside(const fs::path& folder, std::span<const ExportedFile> files) {
    for (const ExportedFile& file : files) add_inside(folder, file.name, file.content.bytes());
}

void OutputFiles::stage(const fs::path& target, const Producer& produce) {
    OldFile old(target);
    Staged* staged = nullptr;
    const auto start_writing = [&] {
        staged = &begin(target, false);
        old.copy_matched([&](std::string_view bytes) { write(*staged, bytes); });
    };
    produce([&](std::string_view bytes) {
        if (staged == nullptr && old.continues_with(bytes)) return;
        if (staged == nullptr) start_writing();
        write(*staged, bytes);
    });
    if (staged == nullptr && old.has_all_matched()) {
        total_bytes_ += old.matched();
        if (durability_ == Durability::synced) sync_path(target);
        return;
    }
    if (staged == nullptr) start_writing();
    finish(*staged);
}

OutputFiles::Staged& OutputFiles::begin(const fs::path& target, bool is_direct) {
    const auto checked = [&](int descriptor) {
        if (descriptor < 0) fail_to_write(target);
        return FileDescriptor(descriptor);
    };
    if (is_direct) {
        changed_anything_ = true;
        const int stream =
            target == "-" ? ::dup(STDOUT_FILENO) : ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
        return staged_.emplace_back(Staged{checked(stream), target, {}, false});
    }
    struct stat old {};
    const bool exists = ::lstat(target.c_str(), &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) fail_to_write(target, EISDIR);
    create_folders(folder_of(target));
    fs::path temporary = temporary_name(folder_of(target));
    const int unnamed = open_unnamed(folder_of(target));
    FileDescriptor file = checked(
        unnamed >= 0 ? unnamed : ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (exists && S_ISREG(old.st_mode)) copy_ownership(file, old);
    return staged_.emplace_back(Staged{std::move(file), target, std::move(temporary), unnamed < 0});
}

void OutputFiles::write(Staged& staged, std::string_view bytes) {
    total_bytes_ += bytes.size();
    while (!bytes.empty()) {
        const ssize_t count = ::write(staged.file.get(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail_to_write(staged.target);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void OutputFiles::finish(Staged& staged) {
    if (durability_ == Durability::synced && ::fsync(staged.file.get()) != 0) fail_to_write(staged.target);
    staged.has_name = staged.has_name || give_name(staged.file, staged.temporary);
    if (!staged.has_name || !staged.file.close()) fail_to_write(staged.target);
}

void OutputFiles::create_folders(const fs::path& folder) {
    std::error_code error;
    if (folder == "." || fs::is_directory(folder, error)) return;
    create_folders(folder_of(folder));
    if (::mkdir(folder.c_str(), 0777) == 0) {
        created_folders_.push_back(folder);
        if (durability_ == Durability::synced) sync_path(folder_of(folder));
    } else if (errno != EEXIST) {
        fail_to_write(folder);
    }
}

void OutputFiles::commit() {
    staged_.remove_if([&](Staged& staged) {
        if (staged.temporary.empty()) return true;
        if (!staged.file) return false;
        finish(staged);
        return have_same_bytes(staged.temporary, staged.target) && ::unlink(staged.temporary.c_str()) == 0;
    });
    for (const Staged& file : staged_) {
        if (::rename(file.temporary.c_str(), file.target.c_str()) != 0) fail_to_write(file.target);
        if (durability_ == Durability::synced) sync_path(folder_of(file.target));
        changed_anything_ = true;
    }
    staged_.clear();
    created_folders_.clear();
    for (const std::filesystem::path& path : std::exchange(removals_, {})) {
        if (::unlink(path.c_str()) != 0 && errno != ENOENT) fail_to_write(path);
        changed_anything_ = true;
    }
}

}  // namespace nebula

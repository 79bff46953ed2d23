// The system calls behind the C library's files, answered by Node.js on the thread that makes them.
// Emscripten's own layer sends them all to the main thread, takes every stream for a terminal, and opens no
// path on Windows. Only the calls that we make are here, and a test holds that the module imports no other.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

#include "libhost/node/host.hpp"
#include "libhost/node/open_folders.hpp"

using namespace nebula::host;

namespace {

int or_errno(int result) {
    return result < 0 ? -last_error() : result;
}

__wasi_errno_t wasi_result(int result) {
    return static_cast<__wasi_errno_t>(result < 0 ? last_error() : 0);
}

// For the functions of the C library that are replaced whole.
int setting_errno(int result) {
    if (result < 0) errno = last_error();
    return result;
}

int fill_status(int result, const HostStatus& from, struct stat* to) {
    if (result < 0) return -last_error();
    *to = {};
    to->st_dev = static_cast<dev_t>(from.device);
    to->st_ino = static_cast<ino_t>(from.inode_high) << 32 | static_cast<ino_t>(from.inode_low);
    to->st_mode = static_cast<mode_t>(from.mode);
    to->st_nlink = static_cast<nlink_t>(from.links);
    to->st_uid = static_cast<uid_t>(from.user);
    to->st_gid = static_cast<gid_t>(from.group);
    to->st_size = static_cast<off_t>(from.size);
    return 0;
}

int status_of(const std::string& path, bool follows_links, struct stat* status) {
    HostStatus found{};
    return fill_status(host_path_status(path.c_str(), follows_links ? 1 : 0, &found), found, status);
}

HostOpening opening_for(int flags) {
    if ((flags & O_EXCL) != 0) return kHostCreateTemporary;
    if ((flags & O_CREAT) != 0) return kHostCreate;
    return (flags & O_ACCMODE) == O_RDONLY ? kHostRead : kHostWrite;
}

// A short count is allowed, so each call moves only its first buffer that is not empty.
template <typename Buffer, typename Move>
__wasi_errno_t transfer(const Buffer* buffers, std::size_t count, __wasi_size_t* moved, const Move& move) {
    *moved = 0;
    for (const Buffer& buffer : std::span(buffers, count)) {
        if (buffer.buf_len == 0) continue;
        const int result = move(buffer.buf, buffer.buf_len);
        if (result > 0) *moved = static_cast<__wasi_size_t>(result);
        return wasi_result(result);
    }
    return 0;
}

}  // namespace

// NOLINTBEGIN: the names and the parameters are the C library's
extern "C" {

int __syscall_openat(int at, const char* name, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) return -ENOTSUP;
    const std::string path = path_at(at, name);
    struct stat link {};
    if ((flags & O_NOFOLLOW) != 0 && status_of(path, false, &link) == 0 && S_ISLNK(link.st_mode))
        return -ELOOP;
    if ((flags & O_DIRECTORY) != 0) return open_folder(path);
    va_list rest;
    va_start(rest, flags);
    const int mode = (flags & O_CREAT) != 0 ? va_arg(rest, int) : 0;
    va_end(rest);
    return or_errno(host_open(path.c_str(), opening_for(flags), mode));
}

// Only the standard streams are ever duplicated, and closing one leaves it open.
int __syscall_dup(int file) {
    return file <= STDERR_FILENO ? file : -ENOTSUP;
}

__wasi_errno_t __wasi_fd_close(__wasi_fd_t file) {
    if (is_open_folder(file)) return close_folder(file);
    return file <= STDERR_FILENO ? 0 : wasi_result(host_close(file));
}

__wasi_errno_t __wasi_fd_read(__wasi_fd_t file, const __wasi_iovec_t* buffers, size_t count,
                              __wasi_size_t* moved) {
    return transfer(buffers, count, moved,
                    [&](void* to, size_t size) { return host_read(file, to, size, -1); });
}

__wasi_errno_t __wasi_fd_pread(__wasi_fd_t file, const __wasi_iovec_t* buffers, size_t count,
                               __wasi_filesize_t offset, __wasi_size_t* moved) {
    return transfer(buffers, count, moved, [&](void* to, size_t size) {
        return host_read(file, to, size, static_cast<double>(offset));
    });
}

__wasi_errno_t __wasi_fd_write(__wasi_fd_t file, const __wasi_ciovec_t* buffers, size_t count,
                               __wasi_size_t* moved) {
    return transfer(buffers, count, moved,
                    [&](const void* from, size_t size) { return host_write(file, from, size); });
}

// Node.js cannot move a file's position. Streams try when they close, and do without.
__wasi_errno_t __wasi_fd_seek(__wasi_fd_t, __wasi_filedelta_t, __wasi_whence_t, __wasi_filesize_t*) {
    return ESPIPE;
}

__wasi_errno_t __wasi_fd_sync(__wasi_fd_t file) {
    return wasi_result(host_sync(file));
}

// Node.js opens every file with O_CLOEXEC, which is all that the C library sets this way.
int __syscall_fcntl64(int, int, ...) {
    return 0;
}

int __syscall_ioctl(int, int, ...) {
    return -ENOTTY;
}

int __syscall_fstat64(int file, struct stat* status) {
    if (is_open_folder(file)) return status_of(path_at(file, "."), true, status);
    HostStatus found{};
    return fill_status(host_file_status(file, &found), found, status);
}

int __syscall_stat64(const char* path, struct stat* status) {
    return status_of(path, true, status);
}

int __syscall_lstat64(const char* path, struct stat* status) {
    return status_of(path, false, status);
}

int __syscall_newfstatat(int at, const char* name, struct stat* status, int flags) {
    return status_of(path_at(at, name), (flags & AT_SYMLINK_NOFOLLOW) == 0, status);
}

// We ask only whether a file exists.
int __syscall_faccessat(int at, const char* name, int, int) {
    struct stat status {};
    return status_of(path_at(at, name), true, &status);
}

int __syscall_getdents64(int folder, std::byte* buffer, size_t size) {
    return read_folder(folder, {buffer, size});
}

int __syscall_getcwd(char* buffer, size_t size) {
    const int length = host_working_folder();
    if (length < 0) return -last_error();
    const std::string folder = take(length);
    if (folder.size() >= size) return -ERANGE;
    std::memcpy(buffer, folder.c_str(), folder.size() + 1);
    return length + 1;
}

int __syscall_readlinkat(int at, const char* name, char* buffer, size_t size) {
    const int length = host_read_link(path_at(at, name).c_str());
    return length < 0 ? -last_error() : static_cast<int>(take(length).copy(buffer, size));
}

int __syscall_mkdirat(int at, const char* name, int mode) {
    return or_errno(host_make_folder(path_at(at, name).c_str(), mode));
}

int __syscall_rmdir(const char* path) {
    return or_errno(host_remove_folder(path));
}

int __syscall_unlinkat(int at, const char* name, int flags) {
    const std::string path = path_at(at, name);
    return or_errno((flags & AT_REMOVEDIR) != 0 ? host_remove_folder(path.c_str())
                                                : host_remove_file(path.c_str()));
}

int __syscall_renameat(int from_at, const char* from, int to_at, const char* to) {
    return or_errno(host_rename(path_at(from_at, from).c_str(), path_at(to_at, to).c_str()));
}

// Only ever to a temporary name.
int linkat(int from_at, const char* from, int to_at, const char* to, int) {
    return setting_errno(host_link(path_at(from_at, from).c_str(), path_at(to_at, to).c_str()));
}

int fchmod(int file, mode_t mode) {
    return setting_errno(host_set_mode(file, mode));
}

int fchown(int file, uid_t user, gid_t group) {
    return setting_errno(host_set_owner(file, user, group));
}

// The system's own also settles a name's case, a junction and a short name.
char* realpath(const char* path, char* buffer) {
    const int length = setting_errno(host_real_path(path));
    if (length < 0) return nullptr;
    const std::string real = take(length);
    if (buffer == nullptr) return strdup(real.c_str());
    if (real.size() < PATH_MAX) return std::strcpy(buffer, real.c_str());
    errno = ENAMETOOLONG;
    return nullptr;
}

char* mkdtemp(char* pattern) {
    constexpr size_t kRandom = 6;
    const size_t prefix = std::strlen(pattern) - kRandom;
    const int length = setting_errno(host_make_temporary_folder(std::string(pattern, prefix).c_str()));
    if (length < 0) return nullptr;
    take(length).copy(pattern + prefix, kRandom, length - kRandom);
    return pattern;
}

// We map only whole files, to read them. A copy serves, and unlike a string's it need not be zeroed first.
void* mmap(void*, size_t size, int, int, int file, off_t) {
    auto* copy = static_cast<char*>(std::malloc(size));
    for (size_t filled = 0; copy != nullptr;) {
        if (filled == size) return copy;
        const int count = host_read(file, copy + filled, size - filled, static_cast<double>(filled));
        if (count <= 0) break;
        filled += count;
    }
    std::free(copy);
    errno = ENOMEM;
    return reinterpret_cast<void*>(-1);
}

int munmap(void* copy, size_t) {
    std::free(copy);
    return 0;
}

int isatty(int file) {
    return host_is_terminal(file);
}

pid_t getpid() {
    return host_process_id();
}
}
// NOLINTEND

#include "libhost/node/open_folders.hpp"

#include <dirent.h>

#include <cstring>
#include <map>
#include <mutex>
#include <string_view>

#include "libhost/node/host.hpp"

namespace nebula::host {
namespace {

constexpr int kFirstDescriptor = 1 << 30;  // past any of the system's

struct Folder {
    std::string path;
    std::string entries;  // as host_list() gives them
    std::size_t position = 0;
};

std::mutex mutex;
std::map<int, Folder> folders;

unsigned char type_for(char letter) {
    const std::map<char, unsigned char> types = {{'f', DT_REG}, {'d', DT_DIR}, {'l', DT_LNK}};
    return types.contains(letter) ? types.at(letter) : DT_UNKNOWN;
}

}  // namespace

int open_folder(const std::string& path) {
    const int size = host_list(path.c_str());
    if (size < 0) return -last_error();
    Folder folder{path, take(size)};
    const std::lock_guard lock(mutex);
    const int descriptor = folders.empty() ? kFirstDescriptor : folders.rbegin()->first + 1;
    folders.emplace(descriptor, std::move(folder));
    return descriptor;
}

int close_folder(int descriptor) {
    const std::lock_guard lock(mutex);
    folders.erase(descriptor);
    return 0;
}

int read_folder(int descriptor, std::span<std::byte> buffer) {
    const std::lock_guard lock(mutex);
    Folder& folder = folders.at(descriptor);
    std::size_t filled = 0;
    while (folder.position < folder.entries.size()) {
        const std::string_view listed = folder.entries.c_str() + folder.position;
        // On Windows and macOS a name of 255 characters can be longer than d_name, so records vary in size.
        constexpr std::size_t kHeader = offsetof(dirent, d_name);
        const std::size_t size = (kHeader + listed.size() + 7) / 8 * 8;
        if (filled + size > buffer.size()) break;
        const dirent header{
            .d_ino = 1, .d_reclen = static_cast<unsigned short>(size), .d_type = type_for(listed.front())};
        std::memcpy(&buffer[filled], &header, kHeader);
        std::memcpy(&buffer[filled + kHeader], listed.data() + 1, listed.size());
        filled += size;
        folder.position += listed.size() + 1;
    }
    return static_cast<int>(filled);
}

bool is_open_folder(int descriptor) {
    return descriptor >= kFirstDescriptor;
}

std::string path_at(int descriptor, const char* name) {
    if (!is_open_folder(descriptor) || name[0] == '/') return name;
    const std::lock_guard lock(mutex);
    return folders.at(descriptor).path + '/' + name;
}

}  // namespace nebula::host

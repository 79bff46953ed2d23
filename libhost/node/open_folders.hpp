// Node.js cannot list a folder by its descriptor, or open a name relative to one, so those descriptors are
// ours.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace nebula::host {

// Each of these returns a negative errno when it fails, as a system call does.
int open_folder(const std::string& path);
int close_folder(int descriptor);
// Writes as many `dirent`s as fit, and returns their size.
int read_folder(int descriptor, std::span<std::byte> buffer);

bool is_open_folder(int descriptor);

// `name` as openat() takes it: in the open folder, or in the working one.
std::string path_at(int descriptor, const char* name);

}  // namespace nebula::host

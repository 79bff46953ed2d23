// What the tools import from Node.js, besides libhost/wasm/host.hpp. apps/npm/src/node/ defines it.
//
// A function that fails returns -1, and host_error() then names the cause. One that gives bytes returns their
// length, for host::take(). On Windows a drive is a folder such as /C:, and a path goes on from its last
// drive.
#pragma once

#include "libhost/wasm/host.hpp"

extern "C" {

// Fills in Node's name for the last error, such as ENOENT.
void host_error(char* name, std::size_t room);

std::uint32_t host_crc32(std::uint32_t crc, const void* bytes, std::size_t size);

int host_is_windows();
int host_process_id();
int host_environment();  // NAME=VALUE, each ending with a NUL

enum HostOpening { kHostRead, kHostWrite, kHostCreate, kHostCreateTemporary };

struct HostStatus {
    double device, inode_high, inode_low, mode, links, user, group, size;
};

int host_open(const char* path, HostOpening opening, int mode);
int host_close(int file);
// A negative offset is the file's own position.
int host_read(int file, void* buffer, std::size_t size, double offset);
int host_write(int file, const void* bytes, std::size_t size);
int host_sync(int file);
int host_is_terminal(int file);
int host_set_mode(int file, int mode);
int host_set_owner(int file, int user, int group);
int host_file_status(int file, HostStatus* status);
int host_path_status(const char* path, int follows_links, HostStatus* status);

int host_working_folder();
int host_real_path(const char* path);
int host_read_link(const char* path);
int host_list(const char* folder);  // for each entry a letter for its type, its name and a NUL
int host_make_folder(const char* path, int mode);
int host_make_temporary_folder(const char* prefix);
int host_remove_file(const char* path);
int host_remove_folder(const char* path);
int host_rename(const char* from, const char* to);
int host_link(const char* from, const char* temporary);
int host_fold_name(const char* name);

// Both take JSON. The first returns the exit code, or 256 for a program that was killed.
int host_spawn(const char* launch);
int host_fetch(const char* request);  // gives a line of JSON, and then the body
}

namespace nebula::host {

// The errno for what has just failed.
int last_error();

}  // namespace nebula::host

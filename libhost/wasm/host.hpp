// What every WebAssembly module of ours imports from JavaScript. apps/npm/src/wasm/ defines it, and
// apps/wasm/imports.js hands it to the linker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

extern "C" {

// JavaScript cannot return bytes, so it returns their length and holds them until this copies them.
void host_take(char* buffer);

// The arguments of a call, one at a time: the length of the next, or -1 after the last.
int host_next_argument();
void host_give_result(const char* bytes, std::size_t size);

int host_core_count();

int host_hash_begin();
void host_hash_update(int hash, const char* bytes, std::size_t size);
// Frees the hash too.
void host_hash_end(int hash, std::uint8_t* digest);
}

namespace nebula::host {

// The bytes whose length a function of the host has just returned.
inline std::string take(std::size_t size) {
    std::string bytes(size, '\0');
    host_take(bytes.data());
    return bytes;
}

}  // namespace nebula::host

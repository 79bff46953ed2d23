// The linker sends every call of libdeflate_crc32 here. The zlib of Node.js is faster than WebAssembly,
// but worth loading only for a large input.
#include "libhost/node/host.hpp"

// NOLINTBEGIN: the linker chooses these names
extern "C" std::uint32_t __real_libdeflate_crc32(std::uint32_t crc, const void* bytes, std::size_t size);

extern "C" std::uint32_t __wrap_libdeflate_crc32(std::uint32_t crc, const void* bytes, std::size_t size) {
    constexpr std::size_t kLarge = 2 << 20;
    return size < kLarge ? __real_libdeflate_crc32(crc, bytes, size) : host_crc32(crc, bytes, size);
}
// NOLINTEND

#include "libnebula/codecs/png_file.hpp"

#include <libdeflate.h>

#include <memory>

namespace nebula {
namespace {

void put(std::string& out, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift);
}

void put_chunk(std::string& out, std::string_view type, std::string_view data) {
    put(out, data.size());
    out.append(type).append(data);
    const std::size_t checked = type.size() + data.size();
    put(out, libdeflate_crc32(0, out.data() + out.size() - checked, checked));
}

void put_pixels(std::string& out, std::span<const std::uint8_t> rows, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    // Not zeroed, so that only the pages that are used take memory.
    const std::unique_ptr<char[]> packed(new char[room]);
    put_chunk(out, "IDAT",
              {packed.get(),
               libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room)});
}

}  // namespace

std::string png_chunk(std::string_view type, std::string_view data) {
    std::string chunk;
    put_chunk(chunk, type, data);
    return chunk;
}

std::string png_file(const PngHeader& header, std::span<const std::uint8_t> rows, int level) {
    std::string fields;
    put(fields, header.size.width);
    put(fields, header.size.height);
    fields += {static_cast<char>(header.depth), static_cast<char>(header.colour), 0, 0, 0};

    std::string file(kPngSignature);
    put_chunk(file, "IHDR", fields);
    file += header.chunks;
    put_pixels(file, rows, level);
    put_chunk(file, "IEND", {});
    return file;
}

}  // namespace nebula

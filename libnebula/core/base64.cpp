#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/core/base64.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "libnebula/core/base64.hpp"
#include "libnebula/core/simd.hpp"
#include "libnebula/core/text.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
// Its vectors hold one byte, so all the work is left to the caller.
std::size_t decode_blocks(std::string_view /*text*/, char* /*out*/) {
    return 0;
}
#else
namespace hn = hwy::HWY_NAMESPACE;

// Decodes whole blocks of 16 characters of the alphabet, and returns how many characters that was.
HWY_NOINLINE std::size_t decode_blocks(std::string_view text, char* out) {
    const hn::Full128<std::uint8_t> bytes;
    const hn::Full128<std::uint16_t> pairs;
    const hn::Full128<std::uint32_t> groups;
    // What to add to a character for its value, modulo 256, by its high four bits. '/' shares those with '+',
    // so it takes the place before: a mask that is true adds -1.
    alignas(16) static constexpr std::uint8_t kToValue[16] = {0, 16, 19, 4, 191, 191, 185, 185};
    alignas(16) static constexpr std::uint8_t kHighByteFirst[16] = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    const auto to_value = hn::Load(bytes, kToValue), high_byte_first = hn::Load(bytes, kHighByteFirst);
    const auto* in = reinterpret_cast<const std::uint8_t*>(text.data());
    const std::size_t size = text.size() / 16 * 16;
    for (std::size_t at = 0; at < size; at += 16, out += 12) {
        const auto letters = hn::LoadU(bytes, in + at);
        const auto place =
            hn::ShiftRight<4>(letters) + hn::VecFromMask(bytes, letters == hn::Set(bytes, '/'));
        const auto sixes = hn::BitCast(pairs, letters + hn::TableLookupBytes(to_value, place));
        const auto twelves =
            hn::BitCast(groups, hn::ShiftLeft<6>(sixes & hn::Set(pairs, 0xff)) | hn::ShiftRight<8>(sixes));
        // The top byte of each group is rubbish, and is not picked.
        const auto decoded = hn::BitCast(bytes, hn::ShiftLeft<12>(twelves) | hn::ShiftRight<16>(twelves));
        // The four spare bytes land on input that has already been read.
        hn::StoreU(hn::TableLookupBytes(decoded, high_byte_first), bytes,
                   reinterpret_cast<std::uint8_t*>(out));
    }
    return size;
}
#endif

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {
namespace {

static_assert(std::endian::native == std::endian::little, "decode_blocks() reads little-endian lanes");

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto kValues = [] {
    std::array<std::uint8_t, 128> values{};
    for (std::size_t i = 0; i < kAlphabet.size(); ++i)
        values[static_cast<unsigned char>(kAlphabet[i])] = static_cast<std::uint8_t>(i);
    return values;
}();

// WebAssembly's optimised code takes over only at a function's next call, so long texts go in pieces.
constexpr std::size_t kPiece = 1 << 16;

// Without a branch, so that the compiler vectorises it.
[[gnu::noinline]] bool is_in_alphabet(std::string_view text) {
    unsigned char strays = 0;
    for (const char c : text) {
        const bool letter = static_cast<unsigned char>((c | 0x20) - 'a') < 26;
        const bool slash_or_digit = static_cast<unsigned char>(c - '/') < 11;
        strays |= static_cast<unsigned char>(!letter & !slash_or_digit & (c != '+'));
    }
    return strays == 0;
}

// Takes characters of the alphabet, and returns the end of their bytes. Bits that fill no byte are dropped.
char* decode_piece(std::string_view text, char* out) {
    const std::size_t done = NEBULA_DISPATCH(decode_blocks)(text, out);
    out += done / 4 * 3;
    std::uint32_t bits = 0;
    for (std::size_t at = done; at < text.size(); ++at) {
        bits = bits << 6 | kValues[static_cast<unsigned char>(text[at])];
        // The second, third and fourth characters of a group each end a byte, with 4, 2 and 0 bits left over.
        if (at % 4 != 0) *out++ = static_cast<char>(bits >> (6 - 2 * (at % 4)));
    }
    return out;
}

std::string_view without_padding(std::string_view text) {
    if (text.size() % 4 != 0) return text;
    for (int i = 0; i < 2 && text.ends_with('='); ++i) text.remove_suffix(1);
    return text;
}

}  // namespace

bool decode_base64_in_place(std::string& buffer, std::string_view text) {
    text = without_padding(text);
    if (text.size() % 4 == 1) return false;
    for (std::size_t at = 0; at < text.size(); at += kPiece) {
        if (!is_in_alphabet(text.substr(at, kPiece))) return false;
    }

    char* out = buffer.data();
    for (std::size_t at = 0; at < text.size(); at += kPiece) out = decode_piece(text.substr(at, kPiece), out);
    buffer.resize(static_cast<std::size_t>(out - buffer.data()));
    return true;
}

void append_base64(std::string& out, std::string_view bytes) {
    std::size_t to = out.size();
    out.resize(to + (bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t from = 0; from < bytes.size(); from += 3, to += 4) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - from);
        const std::uint32_t word = big_endian(bytes, from, count) << (8 * (3 - count));
        for (std::size_t i = 0; i <= count; ++i) out[to + i] = kAlphabet[word >> (18 - 6 * i) & 63];
    }
}

}  // namespace nebula
#endif

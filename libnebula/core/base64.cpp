#include "libnebula/core/base64.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

static_assert(std::endian::native == std::endian::little, "the tables hold bytes in little-endian order");

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// kBits[n][c] is what character c adds to the three output bytes when it stands n-th in its group.
constexpr auto kBits = [] {
    std::array<std::array<std::uint32_t, 256>, 4> bits{};
    for (std::size_t place = 0; place < 4; ++place) {
        for (std::uint32_t value = 0; value < 64; ++value) {
            const std::uint32_t word = value << (18 - 6 * place);
            bits[place][static_cast<unsigned char>(kAlphabet[value])] =
                word >> 16 | (word & 0xff00) | (word & 0xff) << 16;
        }
    }
    return bits;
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

// Takes groups of four characters, and returns the end of their bytes.
[[gnu::noinline]] char* decode_groups(std::string_view text, char* out) {
    const auto* in = reinterpret_cast<const unsigned char*>(text.data());
    // Each store has a spare fourth byte, which lands on input that has already been read.
    for (const unsigned char* end = in + text.size(); in != end; in += 4, out += 3) {
        const std::uint32_t word = kBits[0][in[0]] | kBits[1][in[1]] | kBits[2][in[2]] | kBits[3][in[3]];
        std::memcpy(out, &word, sizeof word);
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
    const std::size_t tail = text.size() % 4;
    if (tail == 1) return false;
    for (std::size_t at = 0; at < text.size(); at += kPiece) {
        if (!is_in_alphabet(text.substr(at, kPiece))) return false;
    }

    const std::string_view groups = text.substr(0, text.size() - tail);
    char* out = buffer.data();
    for (std::size_t at = 0; at < groups.size(); at += kPiece)
        out = decode_groups(groups.substr(at, kPiece), out);
    if (tail > 0) {
        const auto* in = reinterpret_cast<const unsigned char*>(text.data() + groups.size());
        const std::uint32_t word = kBits[0][in[0]] | kBits[1][in[1]] | (tail == 3 ? kBits[2][in[2]] : 0);
        std::memcpy(out, &word, tail - 1);
        out += tail - 1;
    }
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

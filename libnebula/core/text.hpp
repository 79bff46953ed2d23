// Small string helpers. None depends on the locale.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}
constexpr bool is_control(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
}
constexpr bool is_utf8_continuation(char c) {
    return (c & 0xc0) == 0x80;
}

// The value of a hex digit, or -1.
constexpr int hex_value(char c) {
    if (is_digit(c)) return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

// The unsigned integer in `size` bytes at `at`, with its most or its least significant byte first. Past the
// end there are zeros.
std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t size);
std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t size);

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string percent_decode(std::string_view text);

// The URL of a file or a folder below the one that is served at `base_url`.
std::string url_below(std::string base_url, std::string_view relative);

// Shortens text from an input for use in a message.
std::string clip(std::string_view text, std::size_t most = 60);

// The name that `word` is most likely a misspelling of; empty when none is near.
std::string_view closest_name(std::string_view word, std::span<const std::string_view> names,
                              std::size_t most_edits = 3);

// "; did you mean x?", or nothing for an empty name.
std::string did_you_mean(std::string_view name);

// "x, y, z"
std::string listed(std::span<const std::string_view> names);

// A version such as "10.0.3" or "v11"; parts that are left out are 0.
std::optional<std::array<unsigned, 3>> parse_release(std::string_view text);

// "1 texture", "2 textures".
std::string counted(std::uint64_t count, std::string_view noun);

// "512 B", "1.3 MB".
std::string byte_size(std::uint64_t bytes);

// A surrogate is encoded like any other code point, since JavaScript strings may hold one alone.
void append_utf8(std::string& out, char32_t code_point);

// The length of the well-formed UTF-8 sequence at the start of `text`, or 0.
std::size_t utf8_length(std::string_view text);

// Of one well-formed UTF-8 sequence.
std::uint32_t code_point_of(std::string_view character);

std::size_t count_code_points(std::string_view text);

}  // namespace nebula

#include "libnebula/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>
#include <tuple>
#include <utility>

namespace nebula {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t y = 1; y <= from.size(); ++y) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = y;
        for (std::size_t x = 1; x < row.size(); ++x) {
            row[x] =
                std::min({above[x - 1] + (from[y - 1] == to[x - 1] ? 0 : 1), above[x] + 1, row[x - 1] + 1});
            const bool is_swap = x > 1 && y > 1 && from[y - 1] == to[x - 2] && from[y - 2] == to[x - 1];
            if (is_swap) row[x] = std::min(row[x], two_above[x - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint32_t value = 0;
    for (std::size_t i = at; i < at + size; ++i)
        value = value << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
    return value;
}

std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8 | big_endian(bytes, at + size, 1);
    return value;
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
    return lower;
}

std::string_view trim(std::string_view text) {
    const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string percent_decode(std::string_view text) {
    std::string decoded;
    decoded.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%' && i + 2 < text.size() && hex_value(text[i + 1]) >= 0 &&
            hex_value(text[i + 2]) >= 0) {
            decoded += static_cast<char>(hex_value(text[i + 1]) * 16 + hex_value(text[i + 2]));
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

std::string url_below(std::string base_url, std::string_view relative) {
    if (!base_url.empty() && !base_url.ends_with('/')) base_url += '/';
    for (const char c : relative) {
        const bool is_safe =
            is_letter(c) || is_digit(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
        base_url += is_safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return base_url;
}

std::string clip(std::string_view text, std::size_t most) {
    if (text.size() <= most) return std::string(text);
    while (most > 0 && is_utf8_continuation(text[most])) --most;
    return std::string(text.substr(0, most)) + "...";
}

std::string_view closest_name(std::string_view word, std::span<const std::string_view> names,
                              std::size_t most_edits) {
    const std::string lower = to_lower(word.substr(0, 64));
    std::string_view closest;
    std::size_t least = std::min<std::size_t>((lower.size() + 1) / 3, most_edits) + 1;
    for (const std::string_view name : names) {
        const std::size_t distance = edit_distance(lower, to_lower(name));
        if (distance < least) std::tie(least, closest) = std::pair(distance, name);
    }
    return closest;
}

std::string did_you_mean(std::string_view name) {
    return name.empty() ? "" : fmt::format("; did you mean {}?", name);
}

std::string listed(std::span<const std::string_view> names) {
    return join(std::vector<std::string>(names.begin(), names.end()), ", ");
}

std::optional<std::array<unsigned, 3>> parse_release(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(text.starts_with('v') ? 1 : 0), '.');
    std::array<unsigned, 3> release{};
    if (parts.size() > release.size()) return std::nullopt;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto [end, error] =
            std::from_chars(parts[i].data(), parts[i].data() + parts[i].size(), release[i]);
        if (error != std::errc() || end != parts[i].data() + parts[i].size()) return std::nullopt;
    }
    return release;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string byte_size(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size < 1e3) return fmt::format("{} B", bytes);
    if (size < 1e6) return fmt::format("{:.1f} KB", size / 1e3);
    if (size < 1e9) return fmt::format("{:.1f} MB", size / 1e6);
    return fmt::format("{:.1f} GB", size / 1e9);
}

void append_utf8(std::string& out, char32_t code_point) {
    if (code_point < 0x80) {
        out += static_cast<char>(code_point);
        return;
    }
    int tail = 1;
    if (code_point >= 0x800) ++tail;
    if (code_point >= 0x10000) ++tail;
    out += static_cast<char>((0xff80U >> tail) | (code_point >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code_point >> (6 * i)) & 0x3f));
}

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    // The lead byte starts with as many set bits as the sequence has bytes.
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (text.size() < length || !std::all_of(&text[1], text.data() + length, is_utf8_continuation)) return 0;
    // These ranges are overlong forms, surrogates, and code points past U+10FFFF.
    const auto second = static_cast<unsigned char>(text[1]);
    const bool forbidden = (lead == 0xe0 && second < 0xa0) || (lead == 0xed && second > 0x9f) ||
                           (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second > 0x8f);
    return forbidden ? 0 : length;
}

std::uint32_t code_point_of(std::string_view character) {
    std::uint32_t code_point = character[0] & (character.size() == 1 ? 0x7f : 0x7f >> character.size());
    for (const char c : character.substr(1)) code_point = code_point << 6 | (c & 0x3f);
    return code_point;
}

std::size_t count_code_points(std::string_view text) {
    return text.size() -
           static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_utf8_continuation));
}

}  // namespace nebula

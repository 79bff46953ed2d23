#include "libnebula/kinds/classic/palette.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/core/text.hpp"

namespace nebula::classic {
namespace {

bool is_digits(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

// Two digits a channel, whatever the length: "#f00" is (0xf0, 0, NaN).
Rgb from_hex(std::string_view digits) {
    const auto channel = [&](std::size_t at) -> double {
        if (at >= digits.size()) return NAN;
        const int first = hex_value(digits[at]);
        return (at + 1 < digits.size() ? first * 16 + hex_value(digits[at + 1]) : first) / 255.0;
    };
    return {channel(0), channel(2), channel(4)};
}

// "255, 128, 0", with an alpha that is ignored.
std::optional<Rgb> from_decimals(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    std::array<double, 3> channels{};
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (!is_digits(trim(parts[i]))) return std::nullopt;
        for (const char digit : trim(parts[i]))
            channels[i] = std::min(255.0, channels[i] * 10 + (digit - '0'));
    }
    if (parts.size() == 4) {
        const std::vector<std::string_view> alpha = split(trim(parts[3]), '.');
        if (alpha.size() > 2 || !is_digits(alpha.back()) || !(alpha[0].empty() || is_digits(alpha[0]))) {
            return std::nullopt;
        }
    }
    return Rgb{channels[0] / 255, channels[1] / 255, channels[2] / 255};
}

std::optional<Rgb> read_colour(const Json& value) {
    if (value.is_number()) return rgb_of(to_int32(value.get<double>()));
    if (value.is_string()) return parse_browser_colour(value.get_ref<const std::string&>()).value_or(Rgb{});
    const std::array parts = {find_member(&value, "r"), find_member(&value, "g"), find_member(&value, "b")};
    if (!std::all_of(parts.begin(), parts.end(),
                     [](const Json* part) { return part != nullptr && part->is_number(); })) {
        return std::nullopt;
    }
    return Rgb{parts[0]->get<double>(), parts[1]->get<double>(), parts[2]->get<double>()};
}

}  // namespace

std::optional<Rgb> parse_browser_colour(std::string_view text) {
    const bool is_hex = text.size() > 1 && text[0] == '#' &&
                        std::all_of(text.begin() + 1, text.end(), [](char c) { return hex_value(c) >= 0; });
    return is_hex ? from_hex(text.substr(1)) : from_decimals(text);
}

Palette read_palette(const Fields& fields, std::string_view name) {
    const Json* value = fields.raw(name);
    // The number 0 is false in JavaScript, so it too means any colour, and not black.
    if (!is_truthy(value) || *value == "random") return {};
    const std::span<const Json> items = value->is_array() ? fields.list(name) : std::span(value, 1);
    Palette palette;
    for (const Json& item : items) {
        if (const std::optional<Rgb> colour = read_colour(item)) palette.push_back(*colour);
    }
    if (items.empty() || palette.size() < items.size())
        fields.report_type(name, "a colour or a list of colours");
    return palette;
}

}  // namespace nebula::classic

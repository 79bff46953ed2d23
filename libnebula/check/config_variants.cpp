#include "libnebula/check/config_variants.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "libnebula/check/config_values.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::config_values {
namespace {

// What would be wrong usage in a flag is a fault of the config here.
template <typename Read>
auto blaming_config(const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        fail(codes::kBadConfig, error.diagnostics().front().message);
    }
}

// One number, or a list of them.
std::vector<double> numbers_of(const Json& json, double least, double most) {
    if (!json.is_array()) return {number_of(json, least, most)};
    std::vector<double> numbers;
    for (const Json& item : json) numbers.push_back(number_of(item, least, most));
    return numbers;
}

std::vector<std::int64_t> seeds_of(const Json& json) {
    std::vector<std::int64_t> seeds;
    for (const double seed : numbers_of(json, 1 - 0x1p53, 0x1p53 - 1)) {
        expect(seed == std::floor(seed), seed, "a whole number");
        seeds.push_back(static_cast<std::int64_t>(seed));
    }
    return seeds;
}

std::vector<Setting> settings_of(const Json& json) {
    std::vector<Setting> settings;
    for_each_member(json, [&](const std::string& pointer, const Json& value) {
        settings.push_back({pointer, write_json(value, kCompactJson)});
    });
    return settings;
}

// It becomes part of a file's name.
void check_name(const std::string& name) {
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
    expect(!name.empty() && std::all_of(name.begin(), name.end(), is_plain), name,
           "a name made of a to z, digits, - and _");
}

Variations variations_of(const std::string& name, const Json& json) {
    check_name(name);
    Variations of{name};
    read_members(
        json,
        {{"set", [&](const Json& value) { of.settings = settings_of(value); }},
         {"hue", [&](const Json& value) { of.hues = numbers_of(value, -kMostHue, kMostHue); }},
         {"speed", [&](const Json& value) { of.speeds = numbers_of(value, kLeastFactor, kMostFactor); }},
         {"density", [&](const Json& value) { of.densities = numbers_of(value, kLeastFactor, kMostFactor); }},
         {"seed", [&](const Json& value) { of.seeds = seeds_of(value); }}});
    return of;
}

}  // namespace

std::vector<Variant> variants_of(const Json& json) {
    std::vector<Variant> all;
    for_each_member(json, [&](const std::string& name, const Json& entry) {
        const Variations variations = variations_of(name, entry);
        for (Variant& variant : blaming_config([&] { return combine(variations); }))
            all.push_back(std::move(variant));
    });
    return all;
}

Move move_of(const Json& json) {
    const std::string text = text_of(json);
    return blaming_config([&] { return read_move(text); });
}

}  // namespace nebula::config_values

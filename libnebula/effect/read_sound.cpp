#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "libnebula/effect/distribution.hpp"
#include "libnebula/effect/renderers.hpp"

namespace nebula {
namespace {

constexpr double kMostVoices = 1024;
constexpr double kMostCents = 4800;
constexpr double kLoudest = 1000;
constexpr double kDayInMs = 86'400'000;

void check_within(const Fields& fields, std::string_view name, double value, Range allowed) {
    if (value >= allowed.from && value <= allowed.to) return;
    fields.report(codes::kBadValue, name,
                  fmt::format("{} is {}, but must be from {} to {}", name, value, allowed.from, allowed.to));
}

double read_up_to(const Fields& fields, std::string_view name, double most) {
    const double value = fields.number(name);
    check_within(fields, name, value, {0, most});
    return value;
}

// three-nebula's own plan for sound writes a range as a list of two.
Range read_interval(const Fields& fields, std::string_view name) {
    const Json* list = fields.raw(name);
    if (list == nullptr || !list->is_array()) return read_range(fields, name);
    const bool is_pair = list->size() == 2 && list->front().is_number() && list->back().is_number();
    if (is_pair) return {list->front(), list->back()};
    fields.report(codes::kWrongType, name, fmt::format("as a list, {} must be two numbers", name));
    return {};
}

Range read_within(const Fields& fields, std::string_view name, Range allowed) {
    const Range range = read_interval(fields, name);
    check_within(fields, name, range.from, allowed);
    if (!range.is_constant()) check_within(fields, name, range.to, allowed);
    return range;
}

}  // namespace

SoundSpec read_sound(const Fields& fields) {
    using enum SoundSpec::GainFrom;
    return {
        .source = asset_in(fields.raw("src")),
        .pointer = fields.pointer(),
        .volume = read_up_to(fields, "volume", kLoudest),
        .probability = read_up_to(fields, "probability", 1),
        .cooldown_ms = read_up_to(fields, "cooldownMs", kDayInMs),
        .max_voices = static_cast<std::size_t>(fields.whole_number("maxVoices", 1, kMostVoices)),
        .detune_cents = read_within(fields, "detuneCents", {-kMostCents, kMostCents}),
        .start_offset_ms = read_within(fields, "startOffsetMs", {0, kDayInMs}),
        .gain_from = fields.choice("gainFrom", {{"alpha", alpha}, {"scale", scale}}, none),
        .reference_distance = fields.amount("refDistance"),
        .rolloff = fields.amount("rolloff"),
        .panning = read_up_to(fields, "panning", 1),
    };
}

}  // namespace nebula

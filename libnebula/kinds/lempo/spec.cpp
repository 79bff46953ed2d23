#include "libnebula/kinds/lempo/spec.hpp"

#include <algorithm>
#include <charconv>

namespace nebula::lempo {
namespace {

double ease(Easing easing, double f) {
    if (easing == Easing::in) return f * f;
    if (easing == Easing::out) return f * (2 - f);
    if (easing == Easing::in_out) return f < 0.5 ? 2 * f * f : -1 + (4 - 2 * f) * f;
    return f;
}

}  // namespace

std::array<double, 3> parse_colour(std::string text) {
    if (text.starts_with('#')) text.erase(0, 1);
    if (text.size() == 3) text = {text[0], text[0], text[1], text[1], text[2], text[2]};
    std::uint64_t packed = 0xffffff;
    std::from_chars(text.data(), text.data() + text.size(), packed, 16);
    const auto part = [&](int shift) { return static_cast<double>(packed >> shift & 255); };
    return {part(16), part(8), part(0)};
}

Moment Lifecycle::at(double age) const {
    const double time = std::clamp(age, 0.0, seconds);
    auto from = states.begin();
    double start = 0;
    for (; from + 2 != states.end() && time >= start + from->duration; ++from) start += from->duration;
    const double fraction = std::clamp((time - start) / from->duration, 0.0, 1.0);
    return {*from, *(from + 1), fraction, ease(from->easing, fraction)};
}

void LempoEmitter::check(Diagnostics& found) const {
    if (forecast.has_births) return;
    found.push_back(diagnose(codes::kNeverEmits,
                             "this emitter emits nothing: its flow, reservoir or maxParticles is 0",
                             "raise it", pointer + "/effect/emitter"));
}

}  // namespace nebula::lempo

#include "libnebula/kinds/lempo/spec.hpp"

#include <charconv>

namespace nebula::lempo {

std::array<double, 3> parse_colour(std::string text) {
    if (text.starts_with('#')) text.erase(0, 1);
    if (text.size() == 3) text = {text[0], text[0], text[1], text[1], text[2], text[2]};
    std::uint64_t packed = 0xffffff;
    std::from_chars(text.data(), text.data() + text.size(), packed, 16);
    const auto part = [&](int shift) { return static_cast<double>(packed >> shift & 255); };
    return {part(16), part(8), part(0)};
}

void LempoEmitter::check(Diagnostics& found) const {
    if (forecast.has_births) return;
    found.push_back(diagnose(codes::kNeverEmits,
                             "this emitter emits nothing: its flow, reservoir or maxParticles is 0",
                             "raise it", pointer + "/effect/emitter"));
}

}  // namespace nebula::lempo

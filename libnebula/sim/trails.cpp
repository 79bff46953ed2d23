#include "libnebula/sim/trails.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/errors.hpp"

namespace nebula {

Trails::Trails(const EmitterSpec& spec, double dt, const Limits& limits, std::uint64_t& all_samples)
    : spec_(spec), dt_(dt), limits_(limits), all_samples_(all_samples) {
    for (const auto& strip : spec.strips) strips_.push_back({strip->tail ? &*strip->tail : nullptr});
}

bool Trails::are_needed(const EmitterSpec& spec) {
    return std::any_of(spec.strips.begin(), spec.strips.end(),
                       [](const auto& strip) { return strip->tail.has_value(); });
}

std::size_t Trails::take_name() {
    if (!free_names_.empty()) {
        const std::size_t name = free_names_.back();
        free_names_.pop_back();
        return name;
    }
    ++names_made_;
    for (Rings& rings : strips_) {
        if (rings.tail == nullptr) continue;
        // A sample becomes two triangles, which take the memory of several sprites.
        constexpr std::uint64_t kParticlesPerSample = 4;
        all_samples_ += rings.tail->samples;
        if (all_samples_ * kParticlesPerSample > limits_.particles) {
            Diagnostic refusal =
                limit_exceeded(contracts::kParticlesLimit, limits_,
                               fmt::format("the trails have {} samples, which count as {} particles each",
                                           all_samples_, kParticlesPerSample));
            refusal.pointer = spec_.pointer + "/renderers";
            throw Error(std::move(refusal));
        }
        rings.samples.resize(names_made_ * rings.tail->samples);
        rings.written.resize(names_made_);
    }
    return names_made_ - 1;
}

void Trails::start(const Batch& newborns) {
    for (std::size_t i = 0; i < newborns.count; ++i) {
        const std::size_t name = take_name();
        newborns[Channel::trail][i] = static_cast<double>(name);
        for (Rings& rings : strips_) {
            if (rings.tail == nullptr) continue;
            rings.written[name] = 0;
            rings.add(name, {newborns.vector(Channel::x, i), 0});
        }
    }
}

void Trails::sample(const ParticleStore& particles) {
    for (Rings& rings : strips_) {
        for (std::size_t i = 0; rings.tail != nullptr && i < particles.size(); ++i) {
            const auto name = static_cast<std::size_t>(particles.value(Channel::trail, i));
            const Sample now{particles.vector(Channel::x, i), particles.value(Channel::age, i)};
            const Sample& last = rings.back(name, 0);
            // Ages are sums of steps, and so a little off.
            const bool is_due = now.age - last.age + dt_ / 100 >= rings.tail->interval;
            if (is_due && length(now.position - last.position) >= rings.tail->least_distance)
                rings.add(name, now);
        }
    }
}

void Trails::release(const ParticleStore& particles, std::size_t particle) {
    free_names_.push_back(static_cast<std::size_t>(particles.value(Channel::trail, particle)));
}

void Trails::read(std::size_t strip, double name, std::vector<Sample>& samples) const {
    const Rings& rings = strips_[strip];
    const auto ring = static_cast<std::size_t>(name);
    for (std::size_t i = 0; i < std::min(rings.written[ring], rings.tail->samples); ++i)
        samples.push_back(rings.back(ring, i));
}

}  // namespace nebula

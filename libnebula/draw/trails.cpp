#include "libnebula/draw/trails.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libnebula/core/errors.hpp"

namespace nebula {

bool Trails::are_needed(const EmitterSpec& spec) {
    return std::any_of(spec.strips.begin(), spec.strips.end(),
                       [](const StripSpec& strip) { return strip.tail.has_value(); });
}

bool Trails::follow(const EmitterSpec& spec, Layout& layout) {
    History& history = histories_.emplace_back();
    if (!are_needed(spec)) return false;
    for (const StripSpec& strip : spec.strips)
        history.strips.push_back({strip.tail ? &*strip.tail : nullptr});
    layout.store(Channel::tag);
    return true;
}

void Trails::count_samples(const EmitterSpec& spec, std::size_t samples) {
    // A sample becomes two triangles, which take the memory of several sprites.
    constexpr std::uint64_t kParticlesPerSample = 4;
    all_samples_ += samples;
    if (all_samples_ * kParticlesPerSample <= limits_.particles) return;
    Diagnostic refusal =
        limit_exceeded(contracts::kParticlesLimit, limits_,
                       fmt::format("the trails have {} samples, which count as {} particles each",
                                   all_samples_, kParticlesPerSample));
    refusal.pointer = spec.pointer + "/renderers";
    throw Error(std::move(refusal));
}

std::size_t Trails::take_tag(const EmitterSpec& spec) {
    History& history = histories_[spec.index];
    if (!history.free_tags.empty()) {
        const std::size_t tag = history.free_tags.back();
        history.free_tags.pop_back();
        return tag;
    }
    ++history.tags_made;
    for (Rings& rings : history.strips) {
        if (rings.tail == nullptr) continue;
        count_samples(spec, rings.tail->samples);
        rings.samples.resize(history.tags_made * rings.tail->samples);
        rings.written.resize(history.tags_made);
    }
    return history.tags_made - 1;
}

void Trails::on_births(Emitter& emitter, std::size_t first) {
    ParticleStore& particles = emitter.particles;
    for (std::size_t i = first; i < particles.size(); ++i) {
        const std::size_t tag = take_tag(*emitter.spec);
        particles.column(Channel::tag)[i] = static_cast<double>(tag);
        for (Rings& rings : histories_[emitter.spec->index].strips) {
            if (rings.tail == nullptr) continue;
            rings.written[tag] = 0;
            rings.add(tag, {particles.vector(Channel::x, i), 0});
        }
    }
}

void Trails::on_step(const Emitter& emitter) {
    const ParticleStore& particles = emitter.particles;
    for (Rings& rings : histories_[emitter.spec->index].strips) {
        for (std::size_t i = 0; rings.tail != nullptr && i < particles.size(); ++i) {
            const auto tag = static_cast<std::size_t>(particles.value(Channel::tag, i));
            const Sample now{particles.vector(Channel::x, i), particles.value(Channel::age, i)};
            const Sample& last = rings.back(tag, 0);
            // Ages are sums of steps, and so a little off.
            const bool is_due = now.age - last.age + dt_ / 100 >= rings.tail->interval;
            if (is_due && length(now.position - last.position) >= rings.tail->least_distance)
                rings.add(tag, now);
        }
    }
}

void Trails::on_deaths(const Emitter& emitter, std::span<const std::uint32_t> dying) {
    std::vector<std::size_t>& free_tags = histories_[emitter.spec->index].free_tags;
    for (const std::uint32_t particle : dying)
        free_tags.push_back(static_cast<std::size_t>(emitter.particles.value(Channel::tag, particle)));
}

void Trails::read(const EmitterSpec& spec, std::size_t strip, double tag,
                  std::vector<Sample>& samples) const {
    const Rings& rings = histories_[spec.index].strips[strip];
    const auto ring = static_cast<std::size_t>(tag);
    for (std::size_t i = 0; i < std::min(rings.written[ring], rings.tail->samples); ++i)
        samples.push_back(rings.back(ring, i));
}

}  // namespace nebula

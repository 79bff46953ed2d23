#include "libgpu/backend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgpu/device_particles.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/effect/modules.hpp"
#include "libnebula/sim/kinds/newborns.hpp"
#include "libnebula/sim/trails.hpp"

namespace nebula::gpu {
namespace {

// An estimate of where a GPU repays the opening of its device. It has not been measured.
constexpr double kLargeEmitter = 100'000;

class DeviceOffload : public Offload {
public:
    explicit DeviceOffload(std::unique_ptr<Device> device) : device_(std::move(device)) {}

    std::unique_ptr<RemoteParticles> take(const Node& node, double dt) override {
        return put_on_device(*device_, node, dt);
    }

private:
    std::unique_ptr<Device> device_;
};

Choice on_device(std::unique_ptr<Device> device, std::string reason) {
    Adapter adapter = device->adapter();
    return {std::move(adapter), std::move(reason), std::make_unique<DeviceOffload>(std::move(device))};
}

Choice on_cpu(std::string reason) {
    return {std::nullopt, std::move(reason), nullptr};
}

// Why the emitter cannot run on a device, or nothing.
std::string obstacle_in(const EmitterSpec& spec, Outputs outputs) {
    const auto because = [&](std::string_view cause) {
        return fmt::format("emitter {} {}", spec.path, cause);
    };
    if (!spec.modules) return because("is not of the kind \"modules\"");
    if (modules::has_custom_module(*spec.modules)) return because("has a module with no WGSL");
    if (outputs.pictures && Trails::are_needed(spec))
        return because("has a trail, which needs every step's positions");
    if (outputs.sound && !spec.sounds.empty())
        return because("has a sound, which needs every step's positions");
    return {};
}

// The most births within `seconds`.
double births_within(const modules::Spawner& spawner, double seconds, double dt) {
    if (const auto* rate = std::get_if<modules::RateSpawn>(&spawner.timing))
        return std::ceil(std::max({rate->rate.from, rate->rate.to, 0.0}) * (seconds + dt));
    const auto& burst = std::get<modules::BurstSpawn>(spawner.timing);
    double count = 0, period = dt;
    for (const modules::BurstSpawn::Entry& entry : burst.schedule) {
        count += entry.count;
        period = std::max(period, entry.time);
    }
    return burst.loops ? count * std::ceil((seconds + dt) / period) : count;
}

// Roughly the most particles that each emitter has at once. A parent is taken to die once in its child's
// life.
std::vector<double> likely_peaks(const EffectSpec& effect, double dt) {
    std::vector<double> peaks(effect.emitters.size());
    const std::function<void(std::size_t, double)> add = [&](std::size_t index, double births) {
        const ModulesSpec& emitter = *effect.emitters[index].modules;
        const double admitted = std::min(births, static_cast<double>(emitter.capacity) - peaks[index]);
        if (!(admitted > 0)) return;
        peaks[index] += admitted;
        for (const modules::Death& death : emitter.death) {
            const auto& link = std::get<modules::SpawnOnDeath>(death);
            add(link.target, admitted * link.births);
        }
    };
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        const EmitterSpec& spec = effect.emitters[i];
        if (!spec.modules) continue;
        for (const modules::Spawner& spawner : spec.modules->spawn) {
            const modules::Range life = spawner.newborn.lifetime;
            add(i, births_within(spawner, std::max((life.from + life.to) / 2, 0.0), dt));
        }
    }
    return peaks;
}

}  // namespace

Choice insist_on_gpu(const EffectSpec& effect, Outputs outputs) {
    for (const EmitterSpec& spec : effect.emitters) {
        const std::string obstacle = obstacle_in(spec, outputs);
        if (!obstacle.empty())
            fail(codes::kGpuUnsupported, obstacle + ", so it cannot run on a GPU",
                 fmt::format("use {} auto or cpu", option_name("backend")), spec.pointer);
    }
    return on_device(open_device(), "it was asked for");
}

// The effect is judged first, so that a small one never waits for a driver.
Choice weigh_backends(const EffectSpec& effect, double dt, Outputs outputs) {
    double capacity = 0;
    for (const EmitterSpec& spec : effect.emitters) {
        if (!spec.modules) continue;
        if (std::string obstacle = obstacle_in(spec, outputs); !obstacle.empty())
            return on_cpu(std::move(obstacle));
        capacity = std::max(capacity, static_cast<double>(spec.modules->capacity));
    }
    if (capacity == 0) return on_cpu("no emitter is of the kind \"modules\"");
    const std::vector<double> peaks = likely_peaks(effect, dt);
    const double peak = *std::max_element(peaks.begin(), peaks.end());
    const std::string size = fmt::format("the largest modules emitter has about {:.0f} particles", peak);
    if (peak < kLargeEmitter) return on_cpu(fmt::format("{}, under {:.0f}", size, kLargeEmitter));
    std::unique_ptr<Device> device;
    try {
        device = open_device();
    } catch (const Error& error) {
        return on_cpu(error.diagnostics().front().message);
    }
    const Adapter& adapter = device->adapter();
    if (!adapter.is_hardware) return on_cpu(adapter.name + " is a software driver");
    // The estimate may be low, and a run must not fail for having chosen.
    if (capacity > static_cast<double>(most_particles_on(adapter)))
        return on_cpu(fmt::format("a capacity of {:.0f} is more than {} can hold", capacity, adapter.name));
    return on_device(std::move(device), size);
}

}  // namespace nebula::gpu

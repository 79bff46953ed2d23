#include "libnebula/sim/program.hpp"

#include <algorithm>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/sim/modules/modules.hpp"

namespace nebula {
namespace {

// Angles apply in the order x, y, z.
Quaternion from_euler(Vec3 angles) {
    if (angles == Vec3{}) return {};
    const Vec3 s{exact::sin(angles.x / 2), exact::sin(angles.y / 2), exact::sin(angles.z / 2)};
    const Vec3 c{exact::cos(angles.x / 2), exact::cos(angles.y / 2), exact::cos(angles.z / 2)};
    return {{s.x * c.y * c.z + c.x * s.y * s.z, c.x * s.y * c.z - s.x * c.y * s.z,
             c.x * c.y * s.z + s.x * s.y * c.z},
            c.x * c.y * c.z - s.x * s.y * s.z};
}

// The emitter's rotation turns a newborn's velocity, and not its position.
void bind_to_emitter(const Batch& batch, const Body& emitter) {
    const Quaternion turn = from_euler(emitter.rotation);
    for (std::size_t i = 0; i < batch.count; ++i) {
        batch.set_vector(Channel::x, i, batch.vector(Channel::x, i) + emitter.position);
        batch.set_vector(Channel::vx, i, rotated(batch.vector(Channel::vx, i) + emitter.velocity, turn));
        batch[Channel::radius][i] *= emitter.inherited_scale;
    }
}

bool can_defer_looks(const EmitterSpec& spec) {
    const auto needs_each_step = [](const Behaviour& item) {
        return item.is_enabled &&
               (item.life != kEndless || std::holds_alternative<behaviour::CrossZone>(item.rule));
    };
    const auto reads_scale = [](const EmitterSpec& child) { return child.inherit_scale == Inherit::always; };
    return std::none_of(spec.behaviours.begin(), spec.behaviours.end(), needs_each_step) &&
           std::none_of(spec.children.begin(), spec.children.end(), reads_scale);
}

bool is_drift(const Behaviour& item) {
    return std::holds_alternative<behaviour::RandomDrift>(item.rule);
}

// The editor writes a drift that the runtime reads as zero. It takes draws, which only another drift sees.
bool has_real_drift(const std::vector<Behaviour>& behaviours) {
    return std::any_of(behaviours.begin(), behaviours.end(), [](const Behaviour& item) {
        return item.is_enabled && is_drift(item) &&
               std::get<behaviour::RandomDrift>(item.rule).force != Vec3{};
    });
}

}  // namespace

Program compile_particles(const EmitterSpec& spec, double dt) {
    Program program;
    std::for_each(spec.initializers.rbegin(), spec.initializers.rend(),
                  [&](const Initializer& item) { add_initializer(program, item); });
    program.spawn.emplace_back(bind_to_emitter);
    if (spec.inherit_scale == Inherit::always) program.layout.store(Channel::radius);
    std::for_each(spec.behaviours.rbegin(), spec.behaviours.rend(),
                  [&](const Behaviour& item) { add_behaviour_set_up(program, item); });

    // A newborn starts with the acceleration of its emitter.
    if (!spec.emitter_behaviours.empty()) program.layout.vary_acceleration();
    const UpdateSettings settings{dt, can_defer_looks(spec)};
    const bool keeps_drifts = has_real_drift(spec.behaviours);
    for (const Behaviour& item : spec.behaviours) {
        if (item.is_enabled && (keeps_drifts || !is_drift(item))) add_behaviour(program, item, settings);
    }
    return program;
}

Program compile_body(const EmitterSpec& spec, double dt) {
    Program program;
    program.layout.vary_acceleration();
    for (const Behaviour& item : spec.emitter_behaviours) add_behaviour_set_up(program, item);
    for (const Behaviour& item : spec.emitter_behaviours) {
        if (item.is_enabled) add_behaviour(program, item, {dt, false});
    }
    return program;
}

}  // namespace nebula

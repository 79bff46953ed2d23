// CrossZone: what happens to a particle at a zone's edge. A particle reaches as far as its radius.
#include <algorithm>
#include <cmath>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/kinds/classic/zone.hpp"

namespace nebula::classic {
namespace {

// One particle along one axis of a box.
struct BoxAxis {
    BoxAxis(const Zone& box, const Batch& batch, std::size_t i, int axis)
        : position(batch[Channel::x + axis][i]),
          velocity(batch[Channel::vx + axis][i]),
          acceleration(batch[Channel::ax + axis][i]),
          radius(batch[Channel::radius][i]),
          low(box.origin[axis] - box.extent[axis] / 2),
          high(box.origin[axis] + box.extent[axis] / 2) {}

    bool is_below() const { return position + radius < low; }
    bool is_above() const { return position - radius > high; }

    double &position, &velocity, &acceleration;
    double radius, low, high;
};

bool has_left_box(const Zone& zone, const Batch& batch, std::size_t i) {
    for (int axis = 0; axis < 3; ++axis) {
        const BoxAxis along(zone, batch, i, axis);
        if (along.is_below() || along.is_above()) return true;
    }
    return false;
}

void bounce_in_box(const Zone& zone, const Batch& batch, std::size_t i) {
    constexpr double kRebound = 0.85;
    constexpr double kStepsToRest = 6;
    for (int axis = 0; axis < 3; ++axis) {
        const BoxAxis along(zone, batch, i, axis);
        if (along.position - along.radius < along.low) {
            along.position = along.low + along.radius;
        } else if (along.position + along.radius > along.high) {
            along.position = along.high - along.radius;
        } else {
            continue;
        }
        along.velocity *= -kRebound;
        if (along.velocity * along.acceleration > 0) continue;
        if (std::abs(along.velocity) < std::abs(along.acceleration) * contracts::kStep * kStepsToRest) {
            along.velocity = along.acceleration = 0;
        }
    }
}

void wrap_round_box(const Zone& zone, const Batch& batch, std::size_t i) {
    for (int axis = 0; axis < 3; ++axis) {
        const BoxAxis along(zone, batch, i, axis);
        if (along.is_below() && along.velocity <= 0) {
            along.position = along.high + along.radius;
        } else if (along.is_above() && along.velocity >= 0) {
            along.position = along.low - along.radius;
        }
    }
}

Vec3 offset_of(const Zone& zone, const Batch& batch, std::size_t i) {
    return batch.vector(Channel::x, i) - zone.origin;
}

double distance_from_axis(Vec3 offset) {
    return std::sqrt(offset.x * offset.x + offset.z * offset.z);
}

bool has_left_sphere(const Zone& zone, const Batch& batch, std::size_t i) {
    return length(offset_of(zone, batch, i)) - batch[Channel::radius][i] > zone.radius;
}

void bounce_in_sphere(const Zone& zone, const Batch& batch, std::size_t i) {
    const Vec3 offset = offset_of(zone, batch, i);
    if (!(length(offset) + batch[Channel::radius][i] >= zone.radius)) return;
    const Vec3 normal = normalized(offset);
    const Vec3 velocity = batch.vector(Channel::vx, i);
    batch.set_vector(Channel::vx, i, velocity - normal * (2 * dot(velocity, normal)));
}

bool has_left_cone(const Zone& zone, const Batch& batch, std::size_t i) {
    const Vec3 offset = offset_of(zone, batch, i);
    const double radius = batch[Channel::radius][i];
    const double allowed = zone.height > 0 ? std::max(offset.y, 0.0) / zone.height * zone.radius : 0;
    return offset.y < -radius || offset.y - radius > zone.height ||
           distance_from_axis(offset) - radius > allowed;
}

bool has_left_cylinder(const Zone& zone, const Batch& batch, std::size_t i) {
    const Vec3 offset = offset_of(zone, batch, i);
    const double radius = batch[Channel::radius][i];
    return distance_from_axis(offset) - radius > zone.radius || std::abs(offset.y) - radius > zone.height / 2;
}

// The ends are open.
void bounce_in_cylinder(const Zone& zone, const Batch& batch, std::size_t i) {
    const Vec3 offset = offset_of(zone, batch, i);
    const double distance = distance_from_axis(offset) > 0 ? distance_from_axis(offset) : 1e-6;
    if (!(distance + batch[Channel::radius][i] >= zone.radius)) return;
    const double nx = offset.x / distance;
    const double nz = offset.z / distance;
    const double push = 2 * (batch[Channel::vx][i] * nx + batch[Channel::vz][i] * nz);
    batch[Channel::vx][i] -= push * nx;
    batch[Channel::vz][i] -= push * nz;
}

template <bool (*HasLeft)(const Zone&, const Batch&, std::size_t)>
void die_outside(const Zone& zone, const Batch& batch, std::size_t i) {
    if (HasLeft(zone, batch, i)) batch[Channel::dead][i] = 1;
}

template <void (*Rule)(const Zone&, const Batch&, std::size_t)>
void for_batch(const Zone& zone, const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) Rule(zone, batch, i);
}

struct Support {
    ZoneKind zone;
    Crossing crossing;
    void (*apply)(const Zone&, const Batch&);
};

// Any other pair does nothing in the browser.
constexpr Support kSupported[] = {
    {ZoneKind::box, Crossing::dead, for_batch<die_outside<has_left_box>>},
    {ZoneKind::box, Crossing::bound, for_batch<bounce_in_box>},
    {ZoneKind::box, Crossing::cross, for_batch<wrap_round_box>},
    {ZoneKind::sphere, Crossing::dead, for_batch<die_outside<has_left_sphere>>},
    {ZoneKind::sphere, Crossing::bound, for_batch<bounce_in_sphere>},
    {ZoneKind::cone, Crossing::dead, for_batch<die_outside<has_left_cone>>},
    {ZoneKind::cylinder, Crossing::dead, for_batch<die_outside<has_left_cylinder>>},
    {ZoneKind::cylinder, Crossing::bound, for_batch<bounce_in_cylinder>},
};

// Null for a pair that does nothing.
const Support* find_support(ZoneKind zone, Crossing crossing) {
    for (const Support& support : kSupported) {
        if (support.zone == zone && support.crossing == crossing) return &support;
    }
    return nullptr;
}

class CrossZone : public BehaviourRule {
public:
    explicit CrossZone(const Fields& fields)
        : zone_(read_zone(fields, fields.raw("zoneParams"), fields.pointer("zoneParams"))),
          support_(find_support(zone_.kind, read_crossing(fields))) {}

    Traits traits() const override {
        return {.uses_appearance = true,
                .kills = support_ != nullptr && support_->crossing == Crossing::dead};
    }

    void add_update(BehaviourCompiler& compiler) const override {
        if (support_ == nullptr) return;
        Program& program = compiler.program;
        if (traits().kills) program.layout->make_temporary(Channel::dead);
        program.layout->vary_acceleration();
        program.add_update([this](const Batch& batch) { support_->apply(zone_, batch); });
    }

private:
    Zone zone_;
    const Support* support_;
};

}  // namespace

Crossing read_crossing(const Fields& cross_zone) {
    return cross_zone.choice(
        "crossType", {{"dead", Crossing::dead}, {"bound", Crossing::bound}, {"cross", Crossing::cross}},
        Crossing::none);
}

bool supports(ZoneKind zone, Crossing crossing) {
    return find_support(zone, crossing) != nullptr;
}

RulePointer read_cross_zone(const Fields& fields) {
    return std::make_unique<CrossZone>(fields);
}

}  // namespace nebula::classic

#include "libnebula/check/golden/motion.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/core/rounding.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::golden {
namespace {

struct FieldPlace {
    std::string_view name;
    Channel first;
    int axes;
};

constexpr std::array<FieldPlace, 12> kFields{{{"alive", Channel::spawn, 1},
                                              {"position", Channel::x, 3},
                                              {"velocity", Channel::vx, 3},
                                              {"rotation", Channel::rx, 3},
                                              {"colour", Channel::r, 3},
                                              {"alpha", Channel::alpha, 1},
                                              {"scale", Channel::scale, 1},
                                              {"radius", Channel::radius, 1},
                                              {"mass", Channel::mass, 1},
                                              {"age", Channel::age, 1},
                                              {"life", Channel::life, 1},
                                              {"frame", Channel::frame, 1}}};

// The square of a larger value could overflow.
constexpr double kLargestSummed = 1e100;

// Plain means would miss a fade that is reversed, or two particles that trade values. So each sample has a
// weight near 1 that depends on its step and on its place among the emitter's particles.
constexpr std::size_t kWeightPeriod = 1021;

const double* weights_from(std::uint64_t step, std::size_t place) {
    static const auto weights = [] {
        std::array<double, kWeightPeriod + kBatchSize> table{};
        Random random(1);
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i] = i < kWeightPeriod ? 0.75 + random.next() / 2 : table[i - kWeightPeriod];
        return table;
    }();
    return &weights[static_cast<std::size_t>((step * 389 + place) % kWeightPeriod)];
}

// Rounds to the eleventh digit of `scale`, so that the file holds no noise.
double without_noise(double value, double scale) {
    return round_in_decimal(value, scale, 1e10, 1e15);
}

}  // namespace

void MotionMeter::Sums::add(const double* column, const double* weights, std::size_t count) {
    Sums sums;
    for (std::size_t i = 0; i < count; ++i) {
        if (std::abs(column[i]) < kLargestSummed) {
            const double weighted = weights[i] * column[i];
            sums.weight += weights[i];
            sums.values += weighted;
            sums.squares += weighted * column[i];
        } else {
            ++sums.not_finite;
        }
    }
    add(sums);
}

void MotionMeter::Sums::add(const Sums& other) {
    weight += other.weight;
    values += other.values;
    squares += other.squares;
    not_finite += other.not_finite;
}

Statistic MotionMeter::Sums::statistic() const {
    if (weight == 0) return {};
    const double mean = values / weight;
    const double variance = squares / weight - mean * mean;
    // That of a constant is not quite 0, since the two terms are rounded.
    return {mean, variance > 1e-12 * mean * mean ? std::sqrt(variance) : 0};
}

// Every step of a light emitter is sampled, and so is the start of a heavy one. One that stays heavy is
// sampled about every eighth step, which loses little, since its particles carry their past with them.
bool MotionMeter::can_afford(std::size_t particles) {
    credit_ += 128 + particles / 8;
    if (credit_ < particles) return false;
    credit_ -= particles;
    return true;
}

void MotionMeter::add_particles(const Simulation& simulation, const Node& node, Table& sums) {
    // The slots of instances are reused, so their seeds tell them apart better than their order does.
    for (const Emitter& emitter : node.instances) {
        if (emitter.particles.empty()) continue;
        simulation.for_each_batch(emitter, [&](const Batch& batch) {
            const double* weights = weights_from(simulation.steps() + emitter.seed, batch.first);
            for (std::size_t channel = index_of(Channel::x); channel < sums.size(); ++channel)
                sums[channel].add(batch.columns[channel], weights, batch.count);
        });
    }
}

char MotionMeter::letter_for(const Table& sums, std::uint64_t born) {
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-";
    double total = 0;
    double magnitude = 0;
    for (std::size_t channel = 0; channel < sums.size(); ++channel) {
        total += sums[channel].values * *weights_from(0, channel);
        magnitude += std::sqrt(sums[channel].squares * sums[channel].weight);
    }
    // Only the leading bits count, so that another build seldom gives another letter.
    const std::int64_t leading = std::llround(std::ldexp(total, 26 - std::ilogb(magnitude)));
    const std::uint32_t hash =
        SeedHash().number(leading).next_part().number(static_cast<std::int64_t>(born)).value();
    return kLetters[(hash ^ hash >> 16) % kLetters.size()];
}

void MotionMeter::watch(const Simulation& simulation, const Node& node) {
    motion_.born = node.total_spawned;
    if (node.live_particles == 0) return;
    motion_.peak = std::max<std::uint64_t>(motion_.peak, node.live_particles);
    if (motion_.first_step == 0) motion_.first_step = simulation.steps();
    motion_.last_step = simulation.steps();

    Table sums{};
    const auto alive = static_cast<double>(node.live_particles);
    sums[index_of(Channel::spawn)].add(&alive, weights_from(simulation.steps(), 0), 1);
    if (can_afford(node.live_particles)) add_particles(simulation, node, sums);
    for (std::size_t channel = 0; channel < sums.size(); ++channel) sums_[channel].add(sums[channel]);

    motion_.trace.resize(static_cast<std::size_t>(motion_.last_step - motion_.first_step), '.');
    motion_.trace += letter_for(sums, node.total_spawned);
}

Motion MotionMeter::result() const {
    Motion motion = motion_;
    if (motion.first_step == 0) return motion;
    for (const FieldPlace& place : kFields) {
        Field& field = motion.fields[std::string(place.name)];
        for (int axis = 0; axis < place.axes; ++axis) {
            const Sums& sums = sums_[index_of(place.first + axis)];
            field.axes.push_back(sums.statistic());
            field.not_finite += sums.not_finite;
        }
        const double scale = field.scale();
        for (Statistic& axis : field.axes)
            axis = {without_noise(axis.mean, scale), without_noise(axis.spread, scale)};
    }
    return motion;
}

}  // namespace nebula::golden

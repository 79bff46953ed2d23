#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/modules/modules.hpp"

namespace nebula {
namespace {

void add_constant(Program& program, Channel channel, double value) {
    program.layout.set_constant(channel, value);
    program.spawn.emplace_back(
        [=](const Batch& batch, const Body&) { kernels::fill(batch[channel], batch.count, value); });
}

void add_life(Program& program, const Span& seconds) {
    if (seconds.from == kEndless) {
        add_constant(program, Channel::life, kEndless);
    } else {
        add_draw(program, Channel::life, seconds);
    }
}

void skip_draw(const Batch& batch, const Body& /*emitter*/) {
    kernels::skip_draw(batch[Channel::random], batch.count);
}

}  // namespace

void add_initializer(Program& program, const Initializer& item) {
    using namespace initializer;
    std::visit(Overloaded{
                   [&](const Position& rule) { program.spawn.push_back(place_in(rule.zone)); },
                   [&](const Rotation& rule) {
                       for (int axis = 0; axis < 3; ++axis)
                           add_constant(program, Channel::rx + axis, rule.angles[axis]);
                   },
                   [&](const Life& rule) { add_life(program, rule.seconds); },
                   [&](const Radius& rule) { add_draw(program, Channel::radius, rule.units); },
                   [&](const Mass& rule) { add_draw(program, Channel::mass, rule.units); },
                   [&](const initializer::Body&) { program.spawn.emplace_back(skip_draw); },
                   [&](const Velocity& rule) { program.spawn.push_back(launch(rule)); },
                   [&](const PolarVelocity& rule) { program.spawn.push_back(launch(rule)); },
               },
               item);
}

void add_draw(Program& program, Channel channel, const Span& span) {
    if (!(span.least() < span.most())) {
        program.layout.set_constant(channel, span.at(0));
    } else {
        program.layout.store(channel);
    }
    program.spawn.emplace_back([=](const Batch& batch, const Body&) { draw(batch, span, batch[channel]); });
}

void draw(const Batch& batch, const Span& span, double* out) {
    if (span.choices.empty())
        return kernels::draw(batch[Channel::random], batch.count, span.from, span.to, out);
    kernels::draw(batch[Channel::random], batch.count, 0, 1, out);
    for (std::size_t i = 0; i < batch.count; ++i) out[i] = span.at(out[i]);
}

Angles::Angles(const Batch& batch, double range) {
    kernels::draw(batch[Channel::random], batch.count, 0, range, sin.data());
    kernels::sin_cos(sin.data(), batch.count, sin.data(), cos.data());
}

}  // namespace nebula

// What behaviours draw at a particle's birth. They do so even when disabled.
#include <algorithm>

#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/modules/modules.hpp"

namespace nebula {
namespace {

using namespace behaviour;

void add_copy(Program& program, Channel from, Channel to) {
    program.layout.copy(from, to);
    program.spawn.emplace_back(
        [=](const Batch& batch, const Body&) { std::copy_n(batch[from], batch.count, batch[to]); });
}

void add_ends(Program& program, const Fade<Span>& fade, Channel from, Channel to) {
    add_draw(program, from, fade.from);
    if (fade.to) {
        add_draw(program, to, *fade.to);
    } else {
        add_copy(program, from, to);
    }
}

void add_colour(Program& program, Channel red, const Palette& palette) {
    program.layout.store_vector(red);
    if (palette.size() == 1) {
        const Vec3 only{palette[0].r, palette[0].g, palette[0].b};
        for (int part = 0; part < 3; ++part) program.layout.set_constant(red + part, only[part]);
    }
    program.spawn.emplace_back([=](const Batch& batch, const Body&) {
        Block picks;
        draw(batch, {0, palette.empty() ? 0x1p24 : static_cast<double>(palette.size())}, picks.data());
        for (std::size_t i = 0; i < batch.count; ++i) {
            const auto pick = static_cast<std::int32_t>(picks[i]);
            const Rgb colour = palette.empty() ? rgb_of(pick) : palette[static_cast<std::size_t>(pick)];
            batch.set_vector(red, i, {colour.r, colour.g, colour.b});
        }
    });
}

void add_colours(Program& program, const Color& rule) {
    add_colour(program, Channel::r_from, rule.from);
    if (rule.to) return add_colour(program, Channel::r_to, *rule.to);
    for (int part = 0; part < 3; ++part) add_copy(program, Channel::r_from + part, Channel::r_to + part);
}

void add_random_angles(Program& program, Channel x) {
    for (int axis = 0; axis < 3; ++axis) add_draw(program, x + axis, {-kBrowserPi, kBrowserPi});
}

void add_angles(Program& program, const Rotate& rule) {
    if (rule.random_from)
        add_random_angles(program, rule.mode == Rotate::Mode::set ? Channel::rx : Channel::rx_from);
    if (rule.random_to) add_random_angles(program, Channel::rx_to);
    if (rule.mode != Rotate::Mode::spin) return;
    for (int axis = 0; axis < 3; ++axis) {
        add_draw(program, Channel::spin_x + axis, {rule.spin[axis], rule.spin[axis]});
    }
}

}  // namespace

void add_behaviour_set_up(Program& program, const Behaviour& item) {
    std::visit(
        Overloaded{
            [&](const Alpha& rule) { add_ends(program, rule, Channel::alpha_from, Channel::alpha_to); },
            [&](const Scale& rule) {
                add_ends(program, rule, Channel::scale_from, Channel::scale_to);
                add_copy(program, Channel::radius, Channel::base_radius);
            },
            [&](const Color& rule) { add_colours(program, rule); },
            [&](const Rotate& rule) { add_angles(program, rule); },
            [](const auto&) {},
        },
        item.rule);
}

}  // namespace nebula

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/kinds/classic/palette.hpp"

namespace nebula::classic {
namespace {

void add_colour(Program& program, Channel red, const Palette& palette) {
    program.layout->store_vector(red);
    if (palette.size() == 1) {
        const Vec3 only{palette[0].r, palette[0].g, palette[0].b};
        for (int part = 0; part < 3; ++part) program.layout->set_constant(red + part, only[part]);
    }
    program.spawn.emplace_back([=](const Batch& batch, const Origin&) {
        Block picks;
        draw(batch, {0, palette.empty() ? 0x1p24 : static_cast<double>(palette.size())}, picks.data());
        for (std::size_t i = 0; i < batch.count; ++i) {
            const auto pick = static_cast<std::int32_t>(picks[i]);
            const Rgb colour = palette.empty() ? rgb_of(pick) : palette[static_cast<std::size_t>(pick)];
            batch.set_vector(red, i, {colour.r, colour.g, colour.b});
        }
    });
}

class Color : public BehaviourRule {
public:
    explicit Color(const Fields& fields) : from_(read_palette(fields, "colorA")) {
        if (fields.is_set("colorB")) to_ = read_palette(fields, "colorB");
    }

    Traits traits() const override { return {.sets_colour = true, .needs_set_up = true}; }

    void add_set_up(Program& program) const override {
        add_colour(program, kColourFrom, from_);
        if (to_) return add_colour(program, kColourTo, *to_);
        for (int part = 0; part < 3; ++part) add_copy(program, kColourFrom + part, kColourTo + part);
    }

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.add_appearance({Channel::r, Channel::g, Channel::b},
                                [fades = to_.has_value()](const Batch& batch) {
                                    if (fades) return fade_vector(batch, kColourFrom, kColourTo, Channel::r);
                                    batch.copy_vector(kColourFrom, Channel::r);
                                });
    }

private:
    Palette from_;
    std::optional<Palette> to_;  // with none, a particle keeps the colour that it drew
};

}  // namespace

RulePointer read_color(const Fields& fields) {
    return std::make_unique<Color>(fields);
}

}  // namespace nebula::classic

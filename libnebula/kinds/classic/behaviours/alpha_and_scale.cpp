#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {
namespace {

// With no `to`, a particle keeps the value that it drew from `from`.
struct Ends {
    Ends(const Fields& fields, std::string_view from_name, std::string_view to_name)
        : from(read_span(fields, from_name)) {
        if (fields.is_set(to_name)) to = read_span(fields, to_name);
    }

    void add_draws(Program& program, Channel from_channel, Channel to_channel) const {
        add_draw(program, from_channel, from);
        if (to) {
            add_draw(program, to_channel, *to);
        } else {
            add_copy(program, from_channel, to_channel);
        }
    }

    Span from;
    std::optional<Span> to;
};

class Alpha : public BehaviourRule {
public:
    explicit Alpha(const Fields& fields) : ends_(fields, "alphaA", "alphaB") {}

    Traits traits() const override { return {.sets_alpha = true}; }
    void add_set_up(Program& program) const override { ends_.add_draws(program, kAlphaFrom, kAlphaTo); }

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.add_appearance({Channel::alpha}, [](const Batch& batch) {
            fade(batch, kAlphaFrom, kAlphaTo, Channel::alpha, 0.002);
        });
    }

private:
    Ends ends_;
};

class Scale : public BehaviourRule {
public:
    explicit Scale(const Fields& fields) : ends_(fields, "scaleA", "scaleB") {
        // The browser takes a start of 0 for an absent one.
        if (ends_.from.from == 0) ends_.from = {1, 1};
    }

    void add_set_up(Program& program) const override {
        ends_.add_draws(program, kScaleFrom, kScaleTo);
        add_copy(program, Channel::radius, kBaseRadius);
    }

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.add_appearance({Channel::scale, Channel::radius}, [](const Batch& batch) {
            fade(batch, kScaleFrom, kScaleTo, Channel::scale, 0.0005);
            kernels::multiply(batch[kBaseRadius], batch[Channel::scale], batch.count, batch[Channel::radius]);
        });
    }

private:
    Ends ends_;
};

}  // namespace

RulePointer read_alpha(const Fields& fields) {
    return std::make_unique<Alpha>(fields);
}

RulePointer read_scale(const Fields& fields) {
    return std::make_unique<Scale>(fields);
}

}  // namespace nebula::classic

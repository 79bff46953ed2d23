#include "libnebula/effect/read_effect.hpp"
#include "libnebula/runtime/effect_state.hpp"

namespace nebula {

Effect::Effect(const Document& document, const EffectOptions& options) {
    const DocumentState& source = state_of(document);
    source.placing_errors([&] {
        state_ = std::make_shared<EffectState>(EffectState{
            document, read_effect(source, options.modules != nullptr ? *options.modules : ModuleRegistry())});
    });
}

const Document& Effect::document() const {
    return state_->document;
}

Diagnostics Effect::warnings() const {
    return state_of(state_->document).placed(state_->spec.warnings);
}

const EffectState& state_of(const Effect& effect) {
    return *effect.state_;
}

}  // namespace nebula

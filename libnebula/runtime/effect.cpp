#include "libnebula/effect/read_effect.hpp"
#include "libnebula/runtime/effect_state.hpp"

namespace nebula {

Effect::Effect(const Document& document, const EffectOptions& options) {
    const DocumentState& source = state_of(document);
    source.placing_errors([&] {
        state_.reset(new EffectState{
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

const Scene& scene_of(const Effect& effect, Look look) {
    const EffectState& state = state_of(effect);
    const DocumentState& document = state_of(state.document);
    const std::lock_guard lock(state.scenes_mutex);
    return state.scenes.try_emplace(look, state.spec, document.assets(), document.limits(), look)
        .first->second;
}

}  // namespace nebula

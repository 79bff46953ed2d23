#include <mutex>
#include <utility>

#include "libnebula/kinds/run.hpp"
#include "libnebula/runtime/effect_state.hpp"
#include "nebula/sound.hpp"

namespace nebula {

EffectState::EffectState(Document from, ModuleRegistry own_modules, Kinds known_kinds, const Browser& browser)
    : document(std::move(from)), modules(std::move(own_modules)), kinds(known_kinds) {
    const DocumentState& source = state_of(document);
    spec = source.placing_errors([&] { return read_effect(source, browser, modules, kinds); });
}

Effect::Effect(const Document& document, const EffectOptions& options)
    : Effect(make_effect(document, options, built_in_kinds())) {}

const Document& Effect::document() const {
    return state_->document;
}

Diagnostics Effect::warnings() const {
    return state_of(state_->document).placed(state_->spec.warnings);
}

Effect effect_of(std::shared_ptr<const EffectState> state) {
    return Effect(std::move(state));
}

const EffectState& state_of(const Effect& effect) {
    return *effect.state_;
}

Effect make_effect(const Document& document, const EffectOptions& options, Kinds kinds) {
    return effect_of(std::make_shared<const EffectState>(
        document, options.modules != nullptr ? *options.modules : ModuleRegistry(), kinds,
        Browser(options.target)));
}

const Effect& effect_for(const Effect& effect, const Target& target) {
    const EffectState& state = state_of(effect);
    const Browser browser = state.spec.browser.with(target);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every result lives as long as `effect`.
    if (browser == state.spec.browser) return effect;
    const std::lock_guard lock(state.readings_mutex);
    if (const auto known = state.other_readings.find(browser); known != state.other_readings.end())
        return known->second;
    auto reading = std::make_shared<const EffectState>(state.document, state.modules, state.kinds, browser);
    return state.other_readings.emplace(browser, effect_of(std::move(reading))).first->second;
}

const Scene& scene_of(const Effect& effect, Look look) {
    const EffectState& state = state_of(effect);
    const std::lock_guard lock(state.scenes_mutex);
    std::unique_ptr<const Scene>& scene = state.scenes[look];
    if (!scene) {
        const DocumentState& document = state_of(state.document);
        require_all_assets(document);
        scene = make_scene(state.spec, document.assets(), document.limits(), look);
    }
    return *scene;
}

const Scene& scene_without_pixels(const Effect& effect) {
    const EffectState& state = state_of(effect);
    const std::lock_guard lock(state.scenes_mutex);
    if (!state.scene_without_pixels) {
        const DocumentState& document = state_of(state.document);
        require_all_assets(document);
        state.scene_without_pixels =
            make_scene_without_pixels(state.spec, document.assets(), document.limits());
    }
    return *state.scene_without_pixels;
}

std::vector<AssetRef> sound_sources(const Effect& effect) {
    std::vector<AssetRef> sources;
    for (const auto& emitter : state_of(effect).spec.emitters) {
        for (const SoundSpec& sound : emitter->sounds) {
            if (sound.source && std::find(sources.begin(), sources.end(), sound.source) == sources.end())
                sources.push_back(*sound.source);
        }
    }
    return sources;
}

}  // namespace nebula

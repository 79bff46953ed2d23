#include "libnebula/check/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/sim/forecast.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostWork = 100'000'000;  // in plain particle-steps
constexpr std::uint64_t kMostParticles = 1'000'000;

bool is_within(std::string_view inner, std::string_view outer) {
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

// The emitter that a pointer leads into, and none of its children.
std::string_view emitter_of(std::string_view pointer) {
    const std::size_t child = pointer.rfind("/children/");
    const std::size_t index =
        child != std::string_view::npos ? child + 10 : std::string_view("/emitters/").size();
    return pointer.substr(0, pointer.find('/', index));
}

// Whether one of `causes` has been found in this emitter or one above it.
bool is_explained(const Diagnostics& found, std::string_view pointer, std::initializer_list<Code> causes) {
    return std::any_of(found.begin(), found.end(), [&](const Diagnostic& known) {
        const bool is_cause = std::any_of(causes.begin(), causes.end(),
                                          [&](const Code& code) { return code.name == known.code; });
        return is_cause && (pointer.empty() || is_within(pointer, emitter_of(known.pointer)));
    });
}

class Observer {
public:
    Observer(const DocumentState& document, ImageChecker& images) : document_(document), images_(images) {}

    void watch(const Simulation& simulation) {
        if (simulation.steps() == kTrialSteps / 2) {
            for (const Node& node : simulation.nodes()) half_way_.push_back(node.live_particles);
        }
        // Every step at first, so that a brief flash counts.
        if (saw_something_ || (simulation.counts().particles > 10'000 && simulation.steps() % 8 != 0)) return;
        for (const Node& node : simulation.nodes()) {
            for (const Emitter& emitter : node.instances) {
                for_each_batch(emitter, [&](const Batch& batch) {
                    saw_something_ = saw_something_ || !node.spec.strips.empty() ||
                                     !node.spec.sounds.empty() ||
                                     (node.spec.draws_sprites && shows(node.spec.sprite, batch));
                });
            }
        }
    }

    void conclude(const Simulation& simulation, Diagnostics& found) const {
        for (const Diagnostic& warning : simulation.warnings()) {
            if (warning.code != codes::kNotFinite.name ||
                is_explained(found, warning.pointer, {codes::kNanValue, codes::kNotFinite}))
                continue;
            found.push_back(warning);
            found.back().severity = Severity::error;
        }
        bool has_seen_all = true;
        for (std::size_t i = 0; i < simulation.nodes().size(); ++i) {
            const Node& node = simulation.nodes()[i];
            check_silence(simulation, node, found);
            if (simulation.steps() == kTrialSteps) check_growth(node, half_way_[i], found);
            has_seen_all &= node.total_spawned > 0 || simulation.has_ended();
        }
        for (const Diagnostic& warning : simulation.warnings()) {
            const bool is_new =
                warning.code == codes::kInstanceCap.name &&
                !is_explained(found, "", {codes::kDeathChildNeverStops, codes::kGrowsWithoutBound});
            if (is_new) found.push_back(warning);
        }
        if (saw_something_ || !has_seen_all ||
            is_explained(found, "",
                         {codes::kNeverEmits, codes::kNanValue, codes::kNotFinite, codes::kShortColour,
                          codes::kColourMisread, codes::kBehaviourLifeShared}))
            return;
        found.push_back(diagnose(
            codes::kNothingVisible,
            simulation.nodes().empty() ? "the effect has no emitters"
                                       : fmt::format("nothing is visible up to step {}", simulation.steps()),
            "check the particles' life, size, alpha and colour; black light shows nothing", "/emitters"));
        found.back().severity = Severity::warning;
    }

private:
    bool shows(const SpriteSpec& sprite, const Batch& batch) const {
        const Material& material = sprite.material;
        const bool adds = material.blend.only_adds_light();
        if (sprite.texture && document_.assets().contains(*sprite.texture)) {
            const ImageFacts& image =
                images_.facts_of(document_.assets().at(*sprite.texture).asset, document_.limits());
            if (adds ? !image.has_light : !image.has_alpha && material.blend == kNormalBlend) return false;
        }
        for (std::size_t i = 0; i < batch.count && material.is_visible; ++i) {
            const Vec3 colour = sprite.has_colour
                                    ? batch.vector(Channel::r, i)
                                    : Vec3{material.colour.r, material.colour.g, material.colour.b};
            const bool is_clear = material.blend.source == BlendFactor::source_alpha &&
                                  !((sprite.has_alpha ? batch[Channel::alpha][i] : material.opacity) > 0);
            const bool is_dark = adds && !(colour.x > 0 || colour.y > 0 || colour.z > 0);
            const bool has_size = std::abs(batch[Channel::scale][i] * batch[Channel::radius][i]) > 0;
            if (!is_clear && !is_dark && has_size && is_finite(batch.vector(Channel::x, i))) return true;
        }
        return false;
    }

    // An emitter that may yet emit, or a child that has had few chances, is given the benefit of the doubt.
    static void check_silence(const Simulation& simulation, const Node& node, Diagnostics& found) {
        constexpr std::uint64_t kEnoughChances = 100;
        const bool is_over =
            node.is_child ? node.total_started - (node.ever_used - node.released.size()) >= kEnoughChances
                          : node.instances[0].is_dead || node.instances[0].age >= emission_seconds(node.spec);
        if (node.driver || node.total_spawned > 0 || !(is_over || simulation.has_ended()) ||
            node.spec.trigger == Trigger::never)
            return;
        if (is_explained(found, node.spec.pointer, {codes::kNeverEmits})) return;
        found.push_back(diagnose(codes::kNeverEmits,
                                 fmt::format("this emitter emitted nothing in {} steps", simulation.steps()),
                                 "shorten its interval, or lengthen its time", node.spec.pointer + "/rate"));
    }

    static void check_growth(const Node& node, std::size_t half_way, Diagnostics& found) {
        constexpr double kAsGoodAsEndless = 3600;
        const bool keeps_starting = node.is_child || emission_seconds(node.spec) > kAsGoodAsEndless;
        const bool is_growing =
            node.live_particles > half_way + half_way / 2 && node.live_particles * 2 > node.total_spawned;
        const bool has_hit_cap = node.is_child && node.ever_used * 2 > contracts::kMaxInstances;
        if (node.driver || !keeps_starting || particle_life(node.spec).most() < kAsGoodAsEndless ||
            !(is_growing || has_hit_cap) || node.spec.dies_with_parent)
            return;
        if (is_explained(found, node.spec.pointer, {codes::kDeathChildNeverStops, codes::kGrowsWithoutBound}))
            return;
        found.push_back(diagnose(
            codes::kGrowsWithoutBound,
            fmt::format("these particles never die: {} are alive after {} steps, and more keep coming",
                        node.live_particles, kTrialSteps),
            "add a Life initializer", node.spec.pointer));
    }

    const DocumentState& document_;
    ImageChecker& images_;
    std::vector<std::size_t> half_way_;
    bool saw_something_ = false;
};

}  // namespace

Trial run_trial(const EffectSpec& effect, const DocumentState& document, const SystemOptions& options,
                ImageChecker& images, Diagnostics& found) {
    Observer observer(document, images);
    try {
        Simulation simulation(effect, options);
        for (std::uint64_t work = 0; work < kMostWork && simulation.steps() < kTrialSteps;
             work += simulation.cost_of_step()) {
            simulation.step();
            observer.watch(simulation);
            if (simulation.has_ended() || simulation.counts().particles > kMostParticles) break;
        }
        observer.conclude(simulation, found);
        if (simulation.steps() < kTrialSteps && !simulation.has_ended()) {
            found.push_back(diagnose(
                codes::kRunCutShort,
                fmt::format(
                    "the effect is so heavy that only {} of {} steps were run, with up to {} particles",
                    simulation.steps(), kTrialSteps, simulation.counts().peak_particles)));
        }
        return {simulation.steps(), simulation.counts().peak_particles};
    } catch (const Error& error) {
        append(found, error.diagnostics());
        return {.was_refused = true};
    }
}

}  // namespace nebula

#include "libnebula/optimize/audition.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "libnebula/bake/moments.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/screen_sizes.hpp"
#include "libnebula/runtime/effect_state.hpp"

namespace nebula::optimizing {
namespace {

// In decibels, for the frames that are not witnesses. It doubles with each failure after the first.
constexpr double kMargin = 0.4;
constexpr int kMostFailures = 6;
constexpr std::size_t kWitnessesFromFailure = 3;

// Where a texture is most likely to show a loss: alone, as it first appears, and at its largest.
struct Appearances {
    Shot first, largest;
    double side = 0;
};

std::map<AssetRef, Appearances> find_appearances(const Subject& subject, const View& view) {
    const Rgb background = backgrounds_for(subject.scene).back();
    std::map<AssetRef, Appearances> found;
    for_each_moment(subject, [&](const Simulation& simulation) {
        const Shot shot{subject.system.seed, simulation.steps(), background};
        for (const auto& [ref, side] :
             screen_sizes(paint(subject.scene, simulation), view, subject.scene.textures())) {
            Appearances& known = found.try_emplace(ref, Appearances{shot, shot}).first->second;
            if (side > known.side) known = {known.first, shot, side};
        }
    });
    return found;
}

}  // namespace

Audition::Audition(const OptimizeInput& input, const TexelsByAsset& originals, Threads& threads)
    : effect_(input.document, {.target = input.viewing.target}),
      quality_(input.quality),
      viewing_(input.viewing) {
    collect_warnings(effect_, [&](Diagnostics&) {
        scene_ = scene_with(effect_, viewing_.look, originals);
        viewing_ = place_camera(subject(), viewing_);
        add_witnesses(find_telling_shots(threads), threads);
    });
}

Subject Audition::subject() const {
    return {state_of(effect_).spec, *scene_, system_for(viewing_, source().limits(), kSeeds[0])};
}

std::vector<Shot> Audition::find_telling_shots(Threads& threads) {
    std::array<std::map<AssetRef, Appearances>, kSeeds.size()> runs;
    threads.for_each(runs.size(), [&](std::size_t i) {
        runs[i] = find_appearances(with_seed(subject(), kSeeds[i]), View(viewing_.camera, viewing_.size));
    });
    std::vector<Shot> shots;
    const auto add = [&](const Shot& shot) {
        const auto is_same = [&](const Shot& known) {
            return known.seed == shot.seed && known.step == shot.step;
        };
        if (std::none_of(shots.begin(), shots.end(), is_same)) shots.push_back(shot);
    };
    for (const auto& run : runs) {
        for (const auto& [ref, appearances] : run) {
            if (!shown_.insert(ref).second) continue;
            add(appearances.first);
            add(appearances.largest);
        }
    }
    return shots;
}

void Audition::add_witnesses(std::span<const Shot> shots, Threads& threads) {
    std::vector<std::optional<Witness>> made(shots.size());
    threads.for_each(shots.size(), [&](std::size_t i) {
        Simulation simulation = run_to(subject(), shots[i]);
        const DrawItems items = paint(*scene_, simulation);
        const Sampling sampling{viewing_.camera, viewing_.size, shots[i].background,
                                spacing_for(items, View(viewing_.camera, viewing_.size))};
        made[i].emplace(Witness{std::move(simulation), sampling, take_sample(items, sampling)});
    });
    for (auto witness = made.rbegin(); witness != made.rend(); ++witness)
        witnesses_.push_front(std::move(witness->value()));
}

bool Audition::lets_shrink(const AssetRef& ref, std::uint32_t divisor) const {
    const Emitters& emitters = state_of(effect_).spec.emitters;
    return std::all_of(emitters.begin(), emitters.end(),
                       [&](const auto& emitter) { return emitter->lets_shrink(ref, divisor); });
}

bool Audition::accepts(const TexelsByAsset& texels, double share) const {
    const double most_error = share * error_at(quality_ + std::ldexp(kMargin, std::max(failures_ - 1, 0)));
    const std::unique_ptr<const Scene> scene = scene_with(effect_, viewing_.look, texels);
    return std::all_of(witnesses_.begin(), witnesses_.end(), [&](const Witness& witness) {
        std::unique_lock lock(painting_);
        const DrawItems items = paint(*scene, witness.simulation);
        lock.unlock();
        return compare(witness.expected, take_sample(items, witness.sampling)).error <= most_error;
    });
}

bool Audition::passes_with(const Replacements& replacements, Threads& threads) {
    const Document result = with_textures(source(), replacements, viewing_.target);
    if (!result_ || result_->json() != result.json()) {
        const Effect effect(result, {.target = viewing_.target});
        verdict_ =
            draw_and_judge(subject(), subject_of(effect, subject().system), viewing_, quality_, threads);
        result_ = result;
        const std::span<const Shot> failures = verdict_.failures;
        add_witnesses(failures.first(std::min(failures.size(), kWitnessesFromFailure)), threads);
    }
    failures_ += verdict_.failures.empty() ? 0 : 1;
    return verdict_.failures.empty();
}

bool Audition::has_given_up() const {
    return failures_ >= kMostFailures;
}

}  // namespace nebula::optimizing

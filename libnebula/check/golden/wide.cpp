#include "libnebula/check/golden/wide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "libnebula/check/golden/differences.hpp"
#include "libnebula/check/golden/format.hpp"
#include "libnebula/check/golden/pictures.hpp"
#include "libnebula/check/golden/recorder.hpp"
#include "libnebula/check/golden/shots.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/sim/work_budget.hpp"
#include "nebula/bake.hpp"

namespace nebula::golden {
namespace {

// In plain particle-steps. When this cuts a run short, the golden holds a hash of each emitter's text for
// what the run did not show.
constexpr std::uint64_t kMostRecordingWork = 100'000'000;
// A comparison takes the steps that were recorded, unless an edit has made the effect far heavier.
constexpr std::uint64_t kMostComparingWork = 10 * kMostRecordingWork;

std::string browser_of(const Subject& subject) {
    const Browser& browser = subject.effect.browser;
    return fmt::format("three-nebula {} on three.js r{}, with {}", browser.three_nebula(), browser.three(),
                       subject.scene.look() == Look::gpu ? "GPURenderer" : "SpriteRenderer");
}

Image picture_of(const Subject& subject, Simulation& simulation, const Shot& shot, Size size) {
    simulation.run_to(shot.step);
    DrawItems items;
    subject.scene.paint(simulation, items);
    return take_picture(items, shot.camera, size);
}

// Fills in what the emitters did, and returns the steps at which they show.
std::vector<std::uint64_t> measure_run(const Subject& subject, const DocumentState& document,
                                       Golden& golden) {
    const std::uint64_t steps = steps_to_cover(subject.effect, golden.dt);
    Simulation simulation = start_run(subject.effect, subject.system);
    RunRecorder recorder(subject.effect, document);
    VisibilityLog visibility;
    for (WorkBudget budget(kMostRecordingWork);
         simulation.steps() < steps && !simulation.has_ended() && !budget.is_spent();) {
        budget.step(simulation);
        recorder.watch(simulation);
        visibility.watch(simulation);
    }
    AssetNamer assets(document, {});
    golden.steps = simulation.steps();
    golden.has_ended = simulation.has_ended();
    golden.emitters = recorder.finish(simulation, assets, false);
    golden.assets = assets.named();
    return visibility.choose_steps(usual_steps(subject));
}

// Compares each picture when the run reaches its step, and keeps the first that differs.
class PictureCheck {
public:
    PictureCheck(const Subject& subject, const Golden& golden, const GoldenOptions& options,
                 const GoldenStore& goldens, GoldenStore& failures)
        : subject_(subject), golden_(golden), options_(options), goldens_(goldens), failures_(failures) {}

    // Takes the run on as far as `last`, if a picture is due by then.
    void check_up_to(std::uint64_t last, Simulation& simulation) {
        for (; !fault_ && next_ < golden_.shots.size() && golden_.shots[next_].step <= last; ++next_)
            check(golden_.shots[next_], simulation);
    }

    const std::optional<std::string>& fault() const { return fault_; }

private:
    void check(const Shot& shot, Simulation& simulation) {
        const Size size = golden_.choices.size;
        const Image expected =
            read_picture(goldens_, picture_name(options_.name, shot.step), size, subject_.system.limits);
        const Image actual = picture_of(subject_, simulation, shot, size);
        const PictureDifference difference = difference_of(expected, actual, options_.tolerance);
        if (difference.pixels == 0) return;
        fault_ = fmt::format("the picture of {} has {}", step_in_words(shot.step, golden_.dt),
                             write_failure(failures_, options_, shot.step, expected, actual, difference));
    }

    const Subject& subject_;
    const Golden& golden_;
    const GoldenOptions& options_;
    const GoldenStore& goldens_;
    GoldenStore& failures_;
    std::size_t next_ = 0;
    std::optional<std::string> fault_;
};

// Steps that the user has written into the file have pictures only once it is recorded again.
void check_has_chosen_steps(const Golden& golden) {
    for (const std::uint64_t step : golden.choices.steps) {
        const auto is_of_step = [&](const Shot& shot) { return shot.step == step; };
        if (std::any_of(golden.shots.begin(), golden.shots.end(), is_of_step)) continue;
        fail(codes::kGoldenMissing, fmt::format("the golden lists step {}, and has no picture of it", step),
             "record it with " + option_name("record_golden()"));
    }
}

// A picture that differs is added to the message of the first emitter that differs, since it most likely
// shows the same change.
Diagnostics as_mismatches(std::vector<EmitterDifference> differences,
                          const std::optional<std::string>& picture, const std::string& recorded_browser,
                          const std::string& browser) {
    if (picture && differences.empty()) {
        differences.push_back({*picture, ""});
    } else if (picture) {
        differences.front().message += ". Also, " + *picture;
    }
    std::string fix = "if the change is meant, record it with " + option_name("record_golden()");
    if (recorded_browser != browser)
        fix = fmt::format("the golden is for {}, and this run is for {}; {}", recorded_browser, browser, fix);
    Diagnostics mismatches;
    for (EmitterDifference& difference : differences)
        mismatches.push_back(
            diagnose(codes::kGoldenMismatch, std::move(difference.message), fix, difference.pointer));
    return mismatches;
}

}  // namespace

void record_wide(const Subject& subject, const DocumentState& document, const Choices& choices,
                 const GoldenOptions& options, GoldenStore& goldens) {
    Golden golden{subject.system.seed, subject.system.dt, choices, browser_of(subject)};
    const std::vector<std::uint64_t> best_steps = measure_run(subject, document, golden);
    const std::optional<Camera> fixed =
        choices.camera ? choices.camera : placed_camera_of(options.verify.config);
    Simulation simulation = start_run(subject.effect, subject.system, subject.scene.look());
    // Nothing is written until all are drawn, so that a failure leaves the old golden whole.
    std::map<std::string, std::string> files;
    for (const std::uint64_t step : choices.steps.empty() ? best_steps : choices.steps) {
        const Shot shot{
            step, fixed ? subject.scene.lens(*fixed, choices.size) : frame_step(subject, step, choices.size)};
        files[picture_name(options.name, step)] =
            encode_png(picture_of(subject, simulation, shot, choices.size), false);
        golden.shots.push_back(shot);
    }
    std::set<std::string> pictures;
    for (const auto& [name, png] : files) {
        goldens.write(name, png);
        pictures.insert(name);
    }
    goldens.write(options.name + std::string(kGoldenSuffix), golden_text(golden));
    remove_other_pictures(goldens, options.name, pictures);
}

Diagnostics compare_wide(const Subject& subject, const DocumentState& document, const Golden& golden,
                         const GoldenOptions& options, const GoldenStore& goldens, GoldenStore& failures) {
    check_has_chosen_steps(golden);
    SystemOptions system = subject.system;
    system.seed = golden.seed;
    system.dt = golden.dt;
    Simulation simulation = start_run(subject.effect, system, subject.scene.look());
    RunRecorder recorder(subject.effect, document);
    PictureCheck pictures(subject, golden, options, goldens, failures);
    WorkBudget budget(kMostComparingWork);
    while (simulation.steps() < golden.steps && !budget.is_spent()) {
        pictures.check_up_to(simulation.steps(), simulation);
        budget.step(simulation);
        recorder.watch(simulation);
    }
    AssetNamer assets(document, golden.assets);
    std::vector<EmitterDifference> differences =
        find_differences(golden, recorder.finish(simulation, assets, true), options.tolerance);
    if (differences.empty() && golden.has_ended && !simulation.has_ended()) {
        differences.push_back(
            {fmt::format("the effect ended at {}, and now goes on", step_in_words(golden.steps, golden.dt)),
             "/emitters"});
    }
    if (differences.empty() || !budget.is_spent()) pictures.check_up_to(golden.shots.back().step, simulation);
    if (!pictures.fault()) remove_failure_pictures(failures, options.name);
    return as_mismatches(std::move(differences), pictures.fault(), golden.browser, browser_of(subject));
}

}  // namespace nebula::golden

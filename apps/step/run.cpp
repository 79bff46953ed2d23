#include "apps/step/run.hpp"

namespace nebula::cli {
namespace {

using OptionalPath = std::optional<std::filesystem::path>;

// Opens the file at the first call, so that what is wrong with the effect is found before what is wrong
// there.
ByteSink stream_to(const OptionalPath& path, OutputFiles& files) {
    if (!path) return nullptr;
    return [&files, file = *path, write = ByteSink()](std::string_view bytes) mutable {
        if (!write) write = files.open(file);
        write(bytes);
    };
}

ByteSink whole_file_to(const OptionalPath& path, OutputFiles& files) {
    if (!path) return nullptr;
    return [&files, file = *path](std::string_view bytes) { files.add(file, bytes); };
}

Baked write_snapshots(const Effect& effect, const StepOptions& options, const ProgressObserver& progress,
                      OutputFiles& files) {
    const auto write = [&](std::uint64_t step, std::string_view png) {
        files.add_inside(*options.snapshots, snapshot_name(step), png);
    };
    SnapshotOptions snapshots{.system = options.system, .picture = options.picture, .progress = progress};
    snapshots.picture.shared_frame = options.snapshot_frame;
    return bake_snapshots(effect, options.steps, write, snapshots);
}

Baked write_flipbook(const Effect& effect, const StepOptions& options, const ProgressObserver& progress,
                     OutputFiles& files) {
    const FlipbookFiles& paths = options.flipbook;
    FlipbookOptions flipbook{
        .system = options.system,
        .picture = options.picture,
        .span = options.span,
        .sheet = options.sheet,
        .animation_format = paths.is_gif() ? AnimationFormat::gif : AnimationFormat::webp,
        .progress = progress};
    flipbook.picture.shared_frame = options.flipbook_frame;
    if (paths.sheet) flipbook.sheet.image_name = paths.sheet->filename().string();
    FlipbookOutputs outputs{.sheet = whole_file_to(paths.sheet, files),
                            .sheet_description = whole_file_to(paths.sheet_description(), files),
                            .animation = stream_to(paths.animation, files),
                            .raw_frames = stream_to(paths.raw, files),
                            .wav = stream_to(paths.wav, files)};
    if (paths.sequence) {
        outputs.numbered_frames = [&](std::size_t frame, std::string_view png) {
            check_not_an_asset(effect.document(), *paths.sequence / snapshot_name(frame));
            files.add_inside(*paths.sequence, snapshot_name(frame), png);
        };
    }
    return bake_flipbook(effect, outputs, flipbook);
}

void make_outputs(const Effect& effect, StepOptions options, const ProgressObserver& progress,
                  OutputFiles& files, Results& results) {
    // A damaged texture is found before the time goes on a device or a run.
    const Diagnostics look_warnings =
        options.draws() ? prepare_drawing(effect, options.system) : Diagnostics();
    if (options.finds_step) {
        options.steps = {find_step_that_shows(effect, options.system, options.steps.front())};
        check_not_an_asset(effect.document(), *options.snapshots / snapshot_name(options.steps.front()));
    }
    if (options.backend != gpu::Backend::cpu) {
        const gpu::Outputs outputs{.pictures = options.draws(), .sound = options.flipbook.wav.has_value()};
        results.backend = gpu::choose_backend(effect, {options.backend, options.system.dt, outputs});
        options.system.offload = results.backend->offload.get();
    }
    if (options.visits_steps()) {
        results.summary = summarize_run(effect, {.system = options.system,
                                                 .steps = options.steps,
                                                 .dump = stream_to(options.dump, files),
                                                 .dump_format = options.dump_format});
        append(results.warnings, results.summary->warnings);
    }
    append(results.warnings, look_warnings);
    if (options.snapshots) {
        results.snapshots = write_snapshots(effect, options, progress, files);
        append(results.warnings, results.snapshots->warnings);
    }
    if (options.flipbook.is_wanted()) {
        results.flipbook = write_flipbook(effect, options, progress, files);
        append(results.warnings, results.flipbook->warnings);
    }
}

}  // namespace

Results run_effect(const Effect& effect, const StepOptions& options, const ProgressObserver& progress,
                   OutputFiles& files) {
    Results results{.warnings = effect.warnings()};
    try {
        make_outputs(effect, options, progress, files, results);
    } catch (const Error& error) {
        append(results.warnings, error.diagnostics());
        throw Error(std::move(results.warnings));
    }
    return results;
}

}  // namespace nebula::cli

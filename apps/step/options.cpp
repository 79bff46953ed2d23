#include "apps/step/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "apps/cli/bake_flags.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

constexpr std::uint64_t kMostSteps = 100'000'000;

// 30, or 10-20, or 0-120:10 for every tenth.
void add_steps(std::string_view text, std::set<std::uint64_t>& steps) {
    const auto number = [](std::string_view part, std::uint64_t least) {
        return parse_count(std::string(trim(part)), least, kMostSteps);
    };
    const std::size_t dash = text.find('-', 1);
    if (dash == std::string_view::npos) {
        steps.insert(number(text, 0));
        return;
    }
    const std::string_view rest = text.substr(dash + 1);
    const std::size_t colon = rest.find(':');
    const std::uint64_t first = number(text.substr(0, dash), 0), last = number(rest.substr(0, colon), 0);
    if (last < first) fail_usage(fmt::format("the range {} runs backwards", text));
    const std::uint64_t stride = colon == std::string_view::npos ? 1 : number(rest.substr(colon + 1), 1);
    if (steps.size() + (last - first) / stride >= kMostFrames)
        fail_usage(fmt::format("that is more than {} steps", kMostFrames));
    for (std::uint64_t step = first; step <= last; step += stride) steps.insert(step);
}

std::vector<std::uint64_t> parse_steps(const std::string& text) {
    std::set<std::uint64_t> steps;
    for (const std::string_view part : split(text, ',')) add_steps(trim(part), steps);
    return {steps.begin(), steps.end()};
}

void set_background(const std::string& text, PictureOptions& picture) {
    picture.is_transparent = text == "transparent";
    picture.background = read_colour(text);
    if (!picture.background && !picture.is_transparent) {
        fail_usage(fmt::format("\"{}\" is neither a colour such as '#102030' nor transparent", text));
    }
}

std::filesystem::path parse_file(const std::string& text, const std::vector<std::string>& extensions) {
    std::filesystem::path path = parse_path(text);
    const std::string extension = to_lower(path.extension().string());
    if (!extension.empty() &&
        std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
        fail_usage(fmt::format("the name must end in {}", join(extensions, " or ")));
    }
    return path;
}

void declare_stepping(CommandLine& command, StepOptions& options) {
    command.group("Stepping");
    command.offer_target();
    command.option("--dt", "SECONDS", "The length of a step; any other changes the effect (0.0167)",
                   [&](const std::string& text) { options.system.dt = parse_number(text, 1e-6, 1e3); });
    command.option("--at", "N,A-B,A-B:EVERY", "The steps to report, dump or draw (60)",
                   [&](const std::string& text) { options.steps = parse_steps(text); });
    command.option("--dump", "FILE", "Write the particles' records, a JSON line for each step; - for stdout",
                   [&](const std::string& text) { options.dump = parse_path(text); });
    command.option("--record", "nebula|lempo", "Whose 22 fields a dump holds (nebula)",
                   [&](const std::string& text) {
                       options.dump_format = parse_named<RecordFormat>(
                           text, {{"nebula", RecordFormat::nebula}, {"lempo", RecordFormat::lempo}});
                   });
    command.option(
        "--backend", "cpu|gpu|auto", "Where module emitters run; only cpu has one digest everywhere (cpu)",
        [&](const std::string& text) {
            using gpu::Backend;
            options.backend = parse_named<Backend>(
                text, {{"cpu", Backend::cpu}, {"gpu", Backend::gpu}, {"auto", Backend::automatic}});
        });
}

void declare_outputs(CommandLine& command, StepOptions& options) {
    command.group("Pictures");
    command.option("--png", "DIR", "Write a snapshot of each listed step, as DIR/frame-00030.png",
                   [&](const std::string& text) { options.snapshots = parse_path(text); });
    command.option("--sheet", "FILE.png",
                   "Write a flipbook as a PNG or WebP sprite sheet, with FILE.sheet.json beside it",
                   [&](const std::string& text) {
                       options.flipbook.sheet = parse_file(text, {".png", ".webp"});
                   });
    command.option("--sequence", "DIR", "Write a flipbook as numbered frames, from DIR/frame-00000.png",
                   [&](const std::string& text) { options.flipbook.sequence = parse_path(text); });
    command.option("--anim", "FILE.webp", "Write a flipbook as an animated WebP, or as a GIF for FILE.gif",
                   [&](const std::string& text) {
                       options.flipbook.animation = parse_file(text, {".webp", ".gif"});
                   });
    command.option("--raw", "FILE", "Write a flipbook as raw RGBA frames; - for stdout",
                   [&](const std::string& text) { options.flipbook.raw = parse_path(text); });
    command.option("--wav", "FILE.wav", "Mix the flipbook's sound, with or without its frames; - for stdout",
                   [&](const std::string& text) { options.flipbook.wav = parse_file(text, {".wav"}); });
}

void declare_picture(CommandLine& command, PictureOptions& picture) {
    declare_frame(command, picture, "512x512 for snapshots, 256x256 for flipbooks");
    command.option("--background", "COLOUR",
                   "'#rrggbb' or transparent (transparent for a sheet, otherwise black)",
                   [&](const std::string& text) { set_background(text, picture); });
    command.option("--alpha", "KIND",
                   "straight or premultiplied, where the background is transparent (straight)",
                   [&](const std::string& text) { picture.alpha = parse_alpha(text); });
}

void declare_flipbook(CommandLine& command, SpanOptions& span, SheetOptions& sheet) {
    declare_span(command, span);
    command.flag("--loop,!--no-loop", span.loop, "Wrap time, so that the last frame runs into the first");
    command.option("--columns", "N", "Frames in each row of the sheet (as square as can be)",
                   [&](const std::string& text) { sheet.columns = parse_small(text, 1, 65535); });
    command.option("--padding", "PIXELS", "Space between the frames of the sheet (0)",
                   [&](const std::string& text) { sheet.padding = parse_small(text, 0, 1024); });
    command.option("--image", "png|webp", "The sheet's format, where its name does not tell (png)",
                   [&](const std::string& text) { sheet.format = parse_image_format(text); });
    command.flag("--power-of-two", sheet.power_of_two, "Grow the sheet's sides to powers of two");
}

void settle_sheet_format(const CommandLine& command, StepOptions& options) {
    const std::string extension = to_lower(options.flipbook.sheet.value_or("").extension().string());
    if (extension.empty()) return;
    const ImageFormat named = parse_image_format(extension.substr(1));
    if (command.was_given("--image") && options.sheet.format != named)
        fail_usage("--image disagrees with the sheet's name");
    options.sheet.format = named;
}

}  // namespace

bool FlipbookFiles::is_gif() const {
    return animation && to_lower(animation->extension().string()) == ".gif";
}

std::optional<std::filesystem::path> FlipbookFiles::sheet_description() const {
    if (!sheet || is_stream(*sheet)) return std::nullopt;
    return std::filesystem::path(*sheet).replace_extension(".sheet.json");
}

std::vector<std::filesystem::path> FlipbookFiles::all() const {
    std::vector<std::filesystem::path> files;
    for (const auto& file : {sheet, sheet_description(), animation, raw, wav}) {
        if (file) files.push_back(*file);
    }
    if (sequence) files.push_back(*sequence / snapshot_name(0));
    return files;
}

std::string snapshot_name(std::uint64_t step) {
    return fmt::format("frame-{:05}.png", step);
}

std::vector<std::filesystem::path> StepOptions::outputs() const {
    std::vector<std::filesystem::path> all = flipbook.all();
    if (dump) all.push_back(*dump);
    for (const std::uint64_t step : steps) {
        if (snapshots) all.push_back(*snapshots / snapshot_name(step));
    }
    return all;
}

bool StepOptions::can_hold_variants() const {
    const std::vector<std::filesystem::path> all = outputs();
    return backend == gpu::Backend::cpu &&
           std::none_of(all.begin(), all.end(), [](const auto& output) { return is_stream(output); });
}

void declare_options(CommandLine& command, StepOptions& options) {
    declare_stepping(command, options);
    declare_outputs(command, options);
    declare_picture(command, options.picture);
    declare_look(command, options.system.look);
    declare_camera(command, options.picture, "0,0,100 for snapshots; flipbooks frame the effect");
    declare_framing(command, options.picture, "all that is visible");
    declare_flipbook(command, options.span, options.sheet);
    declare_variants(command, options.variations, options.system);
}

void settle_options(const CommandLine& command, StepOptions& options) {
    const FlipbookFiles& flipbook = options.flipbook;
    require_for(command, {"--at"}, options.visits_steps(),
                "--png or --dump; a flipbook takes --start and --duration");
    require_for(command, {"--background", "--alpha", "--supersample", "--hue"},
                options.snapshots || flipbook.has_pictures(), "--png, --sheet, --anim, --sequence or --raw");
    require_for(command,
                {"--look", "--size", "--camera", "--look-at", "--fov", "--ortho", "--near", "--far", "--view",
                 "--fit", "--fade"},
                options.draws(), "--png, --sheet, --anim, --sequence, --raw or --wav");
    require_for(command, {"--start", "--frames", "--fps", "--duration", "--loop", "--speed"},
                flipbook.is_wanted(), "--sheet, --anim, --sequence, --raw or --wav");
    require_for(command, {"--record"}, options.dump.has_value(), "--dump");
    require_for(command, {"--columns", "--padding", "--power-of-two", "--image"}, flipbook.sheet.has_value(),
                "--sheet");
    const PictureOptions& picture = options.picture;
    const bool has_alpha_choice =
        picture.is_transparent ? options.snapshots || flipbook.raw || flipbook.sequence || flipbook.sheet
                               : flipbook.sheet && !picture.background;
    require_for(command, {"--alpha"}, has_alpha_choice, "a transparent --sheet, --png, --sequence or --raw");
    const bool is_only_gif =
        flipbook.is_gif() && !options.snapshots && !flipbook.sheet && !flipbook.raw && !flipbook.sequence;
    if (is_only_gif && picture.is_transparent)
        fail_usage("a GIF has no soft edges: give it a background, or write WebP");
    if (options.snapshots == "-" || flipbook.sequence == "-")
        fail_usage("--png and --sequence name a folder, so they cannot be -");
    if (combine(options.variations).size() > 1 && !options.can_hold_variants())
        fail_usage("a stream or a GPU takes one variant: give one value for each flag");
    settle_framing(command, options.picture);
    settle_sheet_format(command, options);
    options.finds_step =
        options.snapshots && options.picture.framing == Framing::automatic && !command.was_given("--at");
}

void check_outputs_differ(const StepOptions& options) {
    if (options.snapshots && options.flipbook.sequence &&
        identity_of(*options.snapshots) == identity_of(*options.flipbook.sequence))
        fail_usage("--png and --sequence would give their frames the same names: use two folders");
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& output : options.outputs()) {
        if (!seen.insert(identity_of(output)).second)
            fail_usage(fmt::format("two outputs would both go to {}", output.string()));
    }
}

}  // namespace nebula::cli

#include "apps/step/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

constexpr std::uint64_t kMostSteps = 100'000'000;
constexpr double kFurthest = 1e12;
constexpr double kLongestSeconds = 86400;

std::vector<std::uint64_t> parse_steps(const std::string& text) {
    std::set<std::uint64_t> steps;
    for (const std::string_view part : split(text, ','))
        steps.insert(parse_count(std::string(trim(part)), 0, kMostSteps));
    return {steps.begin(), steps.end()};
}

std::uint32_t parse_small(std::string_view text, std::uint32_t least, std::uint32_t most) {
    return static_cast<std::uint32_t>(parse_count(std::string(text), least, most));
}

Size parse_size(const std::string& text) {
    const std::string lower = to_lower(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    if (sides.size() > 2) fail_usage(fmt::format("\"{}\" is not a size such as 256x128", text));
    return {parse_small(sides.front(), 1, 65535), parse_small(sides.back(), 1, 65535)};
}

Vec3 parse_point(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 3) fail_usage(fmt::format("\"{}\" is not three numbers such as 0,20,100", text));
    const auto axis = [&](std::size_t i) {
        return parse_number(std::string(trim(parts[i])), -kFurthest, kFurthest);
    };
    return {axis(0), axis(1), axis(2)};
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
    command.option("--seed", "N", "The seed, as given to three-nebula's setSeed (1)",
                   [&](const std::string& text) { options.system.seed = parse_seed(text); });
    command.offer_target();
    command.option("--dt", "SECONDS", "The length of a step; any other changes the effect (0.0167)",
                   [&](const std::string& text) { options.system.dt = parse_number(text, 1e-6, 1e3); });
    command.option("--at", "N,N...", "The steps to report, dump or draw (60)",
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
                   "Write a flipbook as a sprite sheet, with FILE.sheet.json beside it",
                   [&](const std::string& text) { options.flipbook.sheet = parse_file(text, {".png"}); });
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
    command.option("--size", "WxH", "The size of one frame (512x512 for snapshots, 256x256 for flipbooks)",
                   [&](const std::string& text) { picture.size = parse_size(text); });
    command.option("--background", "COLOUR",
                   "'#rrggbb' or transparent (transparent for a sheet, otherwise black)",
                   [&](const std::string& text) { set_background(text, picture); });
    command.option(
        "--alpha", "KIND", "straight or premultiplied, where the background is transparent (straight)",
        [&](const std::string& text) {
            picture.alpha = parse_named<AlphaKind>(
                text, {{"straight", AlphaKind::straight}, {"premultiplied", AlphaKind::premultiplied}});
        });
    command.option("--supersample", "N",
                   "Average N by N samples in each pixel, for smoother edges and sparks (1)",
                   [&](const std::string& text) { picture.supersample = parse_small(text, 1, 8); });
}

void declare_camera(CommandLine& command, PictureOptions& picture) {
    command.group("Camera");
    command.option("--camera", "X,Y,Z|auto",
                   "Where it stands (0,0,100 for snapshots; flipbooks frame the effect)",
                   [&](const std::string& text) {
                       picture.framing = text == "auto" ? Framing::automatic : Framing::as_given;
                       if (text != "auto") picture.camera.eye = parse_point(text);
                   });
    command.option("--look-at", "X,Y,Z", "What it looks at (0,0,0)",
                   [&](const std::string& text) { picture.camera.target = parse_point(text); });
    command.option("--fov", "DEGREES", "The vertical field of view (50)",
                   [&](const std::string& text) { picture.camera.fov = parse_number(text, 0.01, 179); });
    command.option("--ortho", "HEIGHT|auto", "Use an orthographic camera that sees this many units of height",
                   [&](const std::string& text) {
                       picture.camera.ortho_height = text == "auto" ? 0 : parse_number(text, 1e-9, kFurthest);
                   });
    command.option(
        "--near", "UNITS", "Drop sprites that are nearer than this (1)",
        [&](const std::string& text) { picture.camera.near_plane = parse_number(text, 1e-12, kFurthest); });
    command.option(
        "--far", "UNITS", "Drop sprites that are further than this (10000)",
        [&](const std::string& text) { picture.camera.far_plane = parse_number(text, 1e-12, kFurthest); });
}

void declare_flipbook(CommandLine& command, SpanOptions& span, SheetOptions& sheet) {
    command.group("Flipbooks (any two of --frames, --fps and --duration fix the third)");
    command.option("--start", "SECONDS",
                   "When it begins (at the first particle; after warming up if endless)",
                   [&](const std::string& text) { span.start = parse_number(text, 0, kLongestSeconds); });
    command.option("--frames", "N", "How many frames (64, or what a one-shot effect needs)",
                   [&](const std::string& text) { span.frames = parse_small(text, 1, kMostFrames); });
    command.option("--fps", "N", "Frames a second. Each shows the step nearest its time (30)",
                   [&](const std::string& text) { span.fps = parse_number(text, 0.01, 1000); });
    command.option(
        "--duration", "SECONDS", "How long it lasts (a one-shot effect's whole length)",
        [&](const std::string& text) { span.duration = parse_number(text, 0.001, kLongestSeconds); });
    command.flag("--loop,!--no-loop", span.loop, "Wrap time, so that the last frame runs into the first");
    command.option("--columns", "N", "Frames in each row of the sheet (as square as can be)",
                   [&](const std::string& text) { sheet.columns = parse_small(text, 1, 65535); });
    command.option("--padding", "PIXELS", "Space between the frames of the sheet (0)",
                   [&](const std::string& text) { sheet.padding = parse_small(text, 0, 1024); });
    command.flag("--power-of-two", sheet.power_of_two, "Grow the sheet's sides to powers of two");
}

void require(const CommandLine& command, std::initializer_list<const char*> flags, bool has_effect,
             std::string_view need) {
    for (const char* flag : flags) {
        if (!has_effect && command.was_given(flag)) fail_usage(fmt::format("{} needs {}", flag, need));
    }
}

void settle_camera(const CommandLine& command, PictureOptions& picture) {
    const Camera& camera = picture.camera;
    const bool fits_height = camera.ortho_height == 0;
    const bool is_aimed = command.was_given("--look-at") || (camera.ortho_height && !fits_height);
    if (picture.framing == Framing::usual && fits_height) picture.framing = Framing::automatic;
    if (picture.framing == Framing::usual && is_aimed) picture.framing = Framing::as_given;
    if (picture.framing == Framing::automatic ? is_aimed : fits_height) {
        fail_usage(
            "an automatic camera takes no position, --look-at or height; a placed one needs a height for "
            "--ortho");
    }
    require(command, {"--fov"}, !camera.ortho_height, "a perspective camera, not --ortho");
    check_camera(camera);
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

void declare_options(CommandLine& command, StepOptions& options) {
    declare_stepping(command, options);
    declare_outputs(command, options);
    declare_picture(command, options.picture);
    command.option(
        "--look", "LOOK", "sprite or gpu: draw as SpriteRenderer or as GPURenderer does (sprite)",
        [&](const std::string& text) {
            options.system.look = parse_named<Look>(text, {{"sprite", Look::sprite}, {"gpu", Look::gpu}});
        });
    declare_camera(command, options.picture);
    declare_flipbook(command, options.span, options.sheet);
}

void check_camera(const Camera& camera) {
    if (camera.eye == camera.target) fail_usage("--camera and --look-at are the same point");
    if (camera.near_plane >= camera.far_plane) fail_usage("--near must be less than --far");
}

void settle_options(const CommandLine& command, StepOptions& options) {
    const FlipbookFiles& flipbook = options.flipbook;
    require(command, {"--at"}, options.visits_steps(),
            "--png or --dump; a flipbook takes --start and --duration");
    require(command, {"--background", "--alpha", "--supersample"},
            options.snapshots || flipbook.has_pictures(), "--png, --sheet, --anim or --raw");
    require(command, {"--look", "--size", "--camera", "--look-at", "--fov", "--ortho", "--near", "--far"},
            options.draws(), "--png, --sheet, --anim, --raw or --wav");
    require(command, {"--start", "--frames", "--fps", "--duration", "--loop"}, flipbook.is_wanted(),
            "--sheet, --anim, --raw or --wav");
    require(command, {"--record"}, options.dump.has_value(), "--dump");
    require(command, {"--columns", "--padding", "--power-of-two"}, flipbook.sheet.has_value(), "--sheet");
    const PictureOptions& picture = options.picture;
    const bool has_alpha_choice = picture.is_transparent ? options.snapshots || flipbook.raw || flipbook.sheet
                                                         : flipbook.sheet && !picture.background;
    require(command, {"--alpha"}, has_alpha_choice, "a transparent --sheet, --png or --raw");
    const bool is_only_gif = flipbook.is_gif() && !options.snapshots && !flipbook.sheet && !flipbook.raw;
    if (is_only_gif && picture.is_transparent)
        fail_usage("a GIF has no soft edges: give it a background, or write WebP");
    if (options.snapshots == "-") fail_usage("--png names a folder, so it cannot be -");
    settle_camera(command, options.picture);
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& output : options.outputs()) {
        if (!seen.insert(identity_of(output)).second)
            fail_usage(fmt::format("two outputs would both go to {}", output.string()));
    }
}

}  // namespace nebula::cli

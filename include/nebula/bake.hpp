// Bakes an effect into finished files: snapshots, sprite sheets, animations and sound.
//
// A snapshot is a picture of one step. A flipbook is a series of frames at even intervals, which can be
// written as a sheet, an animation or raw video. The bytes are the same on every machine, with any number of
// threads. Link nebula::pipeline.
//
// Each function runs the effect afresh, so threads may bake one effect at the same time. Sinks and `progress`
// are called on the calling thread. A failure throws Error, with the warnings found so far before its cause;
// what the sinks have received is then incomplete.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nebula/camera.hpp"
#include "nebula/diagnostic.hpp"
#include "nebula/draw.hpp"
#include "nebula/effect.hpp"
#include "nebula/image.hpp"
#include "nebula/output.hpp"
#include "nebula/system.hpp"

namespace nebula {

// How a picture's alpha channel relates to its colours.
enum class AlphaKind : std::uint8_t {
    opaque,         // as drawn on the background, or on black when there is none
    straight,       // what PNG viewers and most engines expect
    premultiplied,  // exact for any mix of added light and painted layers
};

// Whether a bake finds its own camera, or uses the one in its options.
enum class Framing : std::uint8_t {
    usual,      // automatic for a flipbook, and as given for snapshots
    automatic,  // the closest camera that cuts nothing off. Only the given one's projection counts
    as_given,
};

// Where an automatic camera stands: towards +z, +x or +y.
enum class Direction : std::uint8_t { front, side, top };

// The PictureOptions::fit of previews, and of nebula-atlas by default.
inline constexpr double kUsualFit = 99;

// The outcome of framing: the camera through which a bake's frames are seen, and their size.
struct Framed {
    Camera camera;
    Size size;
    std::uint32_t fade = 0;  // the pixels over which the edges fade out
};

// What each frame or snapshot looks like.
struct PictureOptions {
    // Of one frame. The default is 512x512 for snapshots, and 256x256 for flipbooks.
    std::optional<Size> size;
    Camera camera;
    Framing framing = Framing::usual;
    // In sRGB. With no background and without `is_transparent`, a sheet is transparent and the other outputs
    // are on black.
    std::optional<Rgb> background;
    bool is_transparent = false;
    AlphaKind alpha = AlphaKind::straight;  // for the outputs that are transparent
    std::uint32_t supersample = 1;          // samples along each side of a pixel, up to 8

    // `direction`, `fit` and `takes_proportions` are for an automatic camera. Without a direction it chooses
    // one; a 2D effect has only a front.
    std::optional<Direction> direction{};
    // Frames this percentage of the effect's light, from 50 to 100, so that stray particles may be cut off.
    // The edges then fade, and a flipbook that ends lasts only while it can be seen.
    std::optional<double> fit{};
    // Gives the frame the effect's own proportions, no larger than `size`. `fit` then defaults to 100.
    bool takes_proportions = false;
    // The pixels over which the edges fade out, for a camera as given.
    std::uint32_t fade = 0;
    // Shifts the hue of what is drawn by this many degrees, from red towards green. The background stays.
    double hue = 0;
    // A result of frame_flipbooks() or frame_snapshots(). An automatic camera uses it, and does not search.
    std::optional<Framed> shared_frame{};
};

// Reads a colour as three.js does: #rgb, #rrggbb, rgb(), hsl() or a name.
std::optional<Rgb> read_colour(std::string_view text);

// Decodes the effect's textures, which it then keeps for every bake. Baking needs no such call, but only this
// returns the warnings about emitters that `look` does not show as they were meant.
// Throws Error for a texture that is missing or damaged, and for a body that the browser cannot draw.
Diagnostics prepare_drawing(const Effect& effect, Look look = Look::sprite);
// The same for the look and the target of a run. With Look::gpu both also step the effect for up to a minute
// of its time, and warn of the faults of GPURenderer that it meets.
Diagnostics prepare_drawing(const Effect& effect, const SystemOptions& system);

// Is told how far a bake has come.
using ProgressObserver = std::function<void(std::size_t frames_done, std::size_t frames)>;

// What a bake chose and found.
struct Baked {
    // The time that a flipbook covers.
    struct Span {
        double start = 0;  // in seconds
        double fps = 0;
        bool loops = false;       // the last frame runs into the first, with no seam
        bool is_endless = false;  // the effect goes on for ever
    };
    // The sound that was written.
    struct Mix {
        double seconds = 0;
        std::size_t voices = 0;  // how many times a sound was played
        double peak = 0;         // before clipping, with full scale at 1
    };

    Camera camera;  // using it as given draws the same frames
    Size size;      // of one frame
    std::size_t frames = 0;
    std::optional<Span> span;  // of a flipbook
    std::optional<Size> sheet_size;
    std::optional<Mix> sound;
    Diagnostics warnings;    // without those of the effect and its document
    std::uint32_t fade = 0;  // pass it as PictureOptions::fade, with `camera`, to draw the same frames
};

struct SnapshotOptions {
    SystemOptions system;
    PictureOptions picture;
    ProgressObserver progress;
};

// Receives the whole PNG file of one step.
using SnapshotSink = std::function<void(std::uint64_t step, std::string_view png)>;

// Gives a PNG file for each of `steps`, which must rise.
Baked bake_snapshots(const Effect& effect, std::span<const std::uint64_t> steps, const SnapshotSink& write,
                     const SnapshotOptions& options = {});

// Chooses a step for a snapshot. Returns `usual` if that step shows anything, or if none does. Otherwise it
// returns the step with the most light.
std::uint64_t find_step_that_shows(const Effect& effect, const SystemOptions& system, std::uint64_t usual);

inline constexpr Size kFlipbookSize{256, 256};           // the default size of a frame
inline constexpr std::uint32_t kMostFrames = 1'000'000;  // in one flipbook

// The time that a flipbook covers. Any two of frames, fps and duration fix the third. What is left open comes
// from the effect.
struct SpanOptions {
    std::optional<double> start;  // in seconds; otherwise at the first particle, or after warming up
    std::optional<std::uint32_t> frames;
    std::optional<double> fps;
    std::optional<double> duration;  // in seconds
    bool loop = false;               // wraps time, so that the last frame runs into the first
    bool loops_if_endless = false;   // as `loop`, but only for an effect that never ends
    // Plays the effect this many times as fast. `start` is in the effect's own time, and `fps` and `duration`
    // are in the flipbook's.
    double speed = 1;
};

// The file format of a sheet or of an atlas's pages. Both are lossless.
enum class ImageFormat : std::uint8_t { png, webp };

// How frames are laid out in a sprite sheet, which is one picture with a grid of them.
struct SheetOptions {
    std::optional<std::uint32_t> columns;  // otherwise the sheet is as square as can be
    std::uint32_t padding = 0;             // pixels between frames
    bool power_of_two = false;             // rounds each side of the sheet up to a power of two
    std::string image_name = "sheet.png";  // what the description calls the picture, and names frames after
    ImageFormat format = ImageFormat::png;
};

enum class AnimationFormat : std::uint8_t {
    webp,
    gif,  // is never transparent
};

struct FlipbookOptions {
    SystemOptions system;
    PictureOptions picture;
    SpanOptions span;
    SheetOptions sheet;
    AnimationFormat animation_format = AnimationFormat::webp;
    ProgressObserver progress;
};

// Where the files of a flipbook go. Only what has a sink is made, and all of it from the same frames.
struct FlipbookOutputs {
    // These two receive their whole file in one call.
    ByteSink sheet;              // a PNG or WebP file
    ByteSink sheet_description;  // JSON, in TexturePacker's hash form. It needs `sheet`
    // These stream. Each is first called with no bytes, which is the moment to open a file.
    ByteSink animation;
    ByteSink raw_frames;  // RGBA, top row first
    ByteSink wav;         // 16-bit stereo at 48 kHz, heard from the camera
    // Receives a PNG file of each frame, with the pixels of `raw_frames`.
    std::function<void(std::size_t frame, std::string_view png)> numbered_frames{};
};

// Draws a flipbook, and writes each of `outputs` that is set. Throws Error with the code nothing-visible when
// no frame shows anything, unless only sound is asked for.
Baked bake_flipbook(const Effect& effect, const FlipbookOutputs& outputs,
                    const FlipbookOptions& options = {});

// One of several bakes that are to share a camera, such as the variants of an effect.
struct Take {
    Effect effect;
    FlipbookOptions options;
};

// What a flipbook will be written as. That decides its span, where SpanOptions leave it open.
struct FlipbookUse {
    bool is_sheet = false;   // or part of an atlas
    bool has_sound = false;  // which may outlast the light
};

// Finds one automatic camera for all the takes, by the picture options of the first. Give the result to each
// as PictureOptions::shared_frame. Both functions return nothing when those options ask for no automatic
// camera, or when nothing is visible. A flipbook whose span cannot be found is passed over, and fails when it
// is baked.
std::optional<Framed> frame_flipbooks(std::span<const Take> takes, FlipbookUse use);
std::optional<Framed> frame_snapshots(std::span<const Take> takes, std::span<const std::uint64_t> steps);

// A sprite sheet's two files, in memory.
struct Sheet {
    std::string png;          // the picture, which is a WebP file if SheetOptions::format says so
    std::string description;  // JSON, in TexturePacker's hash form
    Baked baked;
};

// bake_flipbook(), for a caller that wants only the sheet and its description.
Sheet bake_sheet(const Effect& effect, const FlipbookOptions& options = {});

struct PreviewOptions {
    SystemOptions system;
    Size size{224, 224};
    std::optional<Camera> camera{};  // otherwise an automatic one
    // For an automatic camera, as in PictureOptions.
    std::optional<Direction> direction{};
    double fit = kUsualFit;
};

// A thumbnail of an effect, as two WebP files that are drawn on black.
struct Preview {
    std::string animation;
    std::string still;  // the brightest frame
};

// Bakes a small loop, framed and timed as a flipbook is. One that would take long to draw has fewer frames.
// Returns nothing when no particle is visible, or when even one frame would take too long.
std::optional<Preview> bake_preview(const Effect& effect, const PreviewOptions& options = {});

}  // namespace nebula

// From an effect to finished files: snapshots, sprite sheets, animations and sound. The bytes are the same on
// every machine, with any number of threads.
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

enum class AlphaKind : std::uint8_t {
    opaque,         // as drawn on the background, or on black when there is none
    straight,       // what PNG viewers and most engines expect
    premultiplied,  // exact for any mix of added light and painted layers
};

enum class Framing : std::uint8_t {
    usual,      // automatic for a flipbook, and as given for snapshots
    automatic,  // the closest camera that cuts nothing off. Only the given one's projection counts
    as_given,
};

// Where an automatic camera stands: towards +z, +x or +y.
enum class Direction : std::uint8_t { front, side, top };

inline constexpr double kUsualFit = 99;

// How frames are seen.
struct Framed {
    Camera camera;
    Size size;
    std::uint32_t fade = 0;  // the pixels over which the edges fade out
};

struct PictureOptions {
    std::optional<Size> size;  // of one frame: 512x512 for snapshots, and 256x256 for flipbooks
    Camera camera;
    Framing framing = Framing::usual;
    // In sRGB. With neither of these two, a sheet is transparent and the other outputs are on black.
    std::optional<Rgb> background;
    bool is_transparent = false;
    AlphaKind alpha = AlphaKind::straight;  // of what is transparent
    std::uint32_t supersample = 1;          // samples along each side of a pixel, up to 8

    // These three are for an automatic camera. Without a direction it chooses one; a 2D effect has only a
    // front.
    std::optional<Direction> direction{};
    // The percentage of the light to frame, from 50 to 100. The edges then fade, and a flipbook that ends
    // lasts only while it can be seen.
    std::optional<double> fit{};
    bool takes_proportions = false;  // of the effect, within `size`. It fits 100 unless `fit` is given
    // The pixels over which the edges fade out, for a camera as given.
    std::uint32_t fade = 0;
    // Degrees by which the colours that were drawn turn, from red towards green. The background stays.
    double hue = 0;
    // What an automatic camera is to find, from frame_flipbooks() or frame_snapshots().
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

using ProgressObserver = std::function<void(std::size_t frames_done, std::size_t frames)>;

// What a bake chose and found.
struct Baked {
    struct Span {
        double start = 0;  // in seconds
        double fps = 0;
        bool loops = false;  // with no seam
        bool is_endless = false;
    };
    struct Mix {
        double seconds = 0;
        std::size_t voices = 0;
        double peak = 0;  // before clipping, with full scale at 1
    };

    Camera camera;  // using it as given draws the same frames
    Size size;      // of one frame
    std::size_t frames = 0;
    std::optional<Span> span;  // of a flipbook
    std::optional<Size> sheet_size;
    std::optional<Mix> sound;
    Diagnostics warnings;    // without those of the effect and its document
    std::uint32_t fade = 0;  // it goes with the camera
};

struct SnapshotOptions {
    SystemOptions system;
    PictureOptions picture;
    ProgressObserver progress;
};

using SnapshotSink = std::function<void(std::uint64_t step, std::string_view png)>;

// Gives a PNG file for each of `steps`, which must rise.
Baked bake_snapshots(const Effect& effect, std::span<const std::uint64_t> steps, const SnapshotSink& write,
                     const SnapshotOptions& options = {});

// Returns `usual` if that step shows anything, or if none does. Otherwise it is the step with the most light.
std::uint64_t find_step_that_shows(const Effect& effect, const SystemOptions& system, std::uint64_t usual);

inline constexpr Size kFlipbookSize{256, 256};
inline constexpr std::uint32_t kMostFrames = 1'000'000;

// Any two of frames, fps and duration fix the third. What is left open comes from the effect.
struct SpanOptions {
    std::optional<double> start;  // in seconds; otherwise at the first particle, or after warming up
    std::optional<std::uint32_t> frames;
    std::optional<double> fps;
    std::optional<double> duration;  // in seconds
    bool loop = false;               // wraps time, so that the last frame runs into the first
    bool loops_if_endless = false;
    double speed = 1;  // the effect plays this much faster. Only `start` is in its own time
};

// Both are lossless.
enum class ImageFormat : std::uint8_t { png, webp };

struct SheetOptions {
    std::optional<std::uint32_t> columns;  // otherwise the sheet is as square as can be
    std::uint32_t padding = 0;             // pixels between frames
    bool power_of_two = false;             // grows the sheet's sides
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

// Only what has a sink is made, and all of it from the same frames.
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

// Throws nothing-visible when no frame shows anything, unless only sound is asked for.
Baked bake_flipbook(const Effect& effect, const FlipbookOutputs& outputs,
                    const FlipbookOptions& options = {});

// One of several bakes that are to be seen alike, such as the variants of an effect.
struct Take {
    Effect effect;
    FlipbookOptions options;
};

// What a flipbook is for, which its span depends on.
struct FlipbookUse {
    bool is_sheet = false;   // or part of an atlas
    bool has_sound = false;  // which may outlast the light
};

// One automatic camera for all the takes, by the picture options of the first. Each returns nothing when
// those want none, or nothing is visible. A flipbook that has no span is passed over, and fails when it is
// baked.
std::optional<Framed> frame_flipbooks(std::span<const Take> takes, FlipbookUse use);
std::optional<Framed> frame_snapshots(std::span<const Take> takes, std::span<const std::uint64_t> steps);

struct Sheet {
    std::string png;
    std::string description;
    Baked baked;
};

// A flipbook's sheet and its description, in memory.
Sheet bake_sheet(const Effect& effect, const FlipbookOptions& options = {});

struct PreviewOptions {
    SystemOptions system;
    Size size{224, 224};
    std::optional<Camera> camera{};  // otherwise one that fits kUsualFit
};

// Both are WebP files, drawn on black.
struct Preview {
    std::string animation;
    std::string still;  // the brightest frame
};

// A small loop, framed and timed as a flipbook is. One that would take long to draw has fewer frames. Returns
// nothing when no particle is visible, or when even one frame is too much.
std::optional<Preview> bake_preview(const Effect& effect, const PreviewOptions& options = {});

}  // namespace nebula

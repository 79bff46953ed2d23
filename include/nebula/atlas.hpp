// Packs the trimmed frames of many flipbooks into pages, with the files that game engines load. The bytes are
// the same with any number of threads. Only the frames of about two pages are held at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/bake.hpp"

namespace nebula {

enum class Engine : std::uint8_t { pixi, phaser, three, css, godot };

struct AtlasOptions {
    std::string name = "atlas";  // begins each file's name. With @2x in it, the scale is 2
    std::uint32_t page = 2048;   // the longest side of a page
    std::uint32_t padding = 2;   // clear pixels between frames
    ImageFormat format = ImageFormat::png;
    AlphaKind alpha = AlphaKind::straight;
    std::vector<Engine> engines{};
    double frame_scale = 1;  // by which the frames were shrunk to fit, so that engines undo it
};

// Every file but the pictures holds this text.
inline constexpr std::string_view kAtlasMark = "nebula-atlas";

// NAME-0.png or NAME-0.webp, and NAME-0.json.
std::string page_image_name(const AtlasOptions& options, std::size_t page);
std::string page_description_name(const AtlasOptions& options, std::size_t page);

struct AtlasSummary {
    std::vector<Size> pages;
    std::size_t frames = 0;
    std::size_t distinct_frames = 0;
    double coverage = 0;  // the share of the pages' area that frames take
};

// Receives each whole file.
using AtlasSink = std::function<void(const std::string& name, std::string_view bytes)>;

class Atlas {
public:
    // With no sink it only lays the pages out. Throws Error for options that an engine cannot follow.
    Atlas(AtlasOptions options, AtlasSink write);
    ~Atlas();

    // Bakes a flipbook, which is transparent with the atlas's alpha whatever `options` says. Its frames are
    // named NAME-0000 and so on. If the effect throws Error, the atlas is as it was.
    Baked add(const std::string& name, const Effect& effect, FlipbookOptions options);
    // Writes the pages that are full. Call it after each add(), so that their frames are let go.
    void write_full_pages();
    // Writes the rest, and every description. An atlas with no flipbook writes nothing.
    AtlasSummary finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Adds every flipbook to the atlas, with its frames' size times `scale`.
using AtlasFiller = std::function<void(Atlas& atlas, double scale)>;

// A scale of at most 1, near the largest with which the flipbooks take no more than `pages`. It fills several
// atlases to find that. Returns nothing when even tiny frames take more.
std::optional<double> find_scale_to_fit(const AtlasOptions& options, std::size_t pages,
                                        const AtlasFiller& fill);

}  // namespace nebula

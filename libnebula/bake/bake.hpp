// Snapshots and flipbooks, from an effect to files.
#pragma once

#include <filesystem>

#include "libhost/files/output_files.hpp"
#include "libnebula/bake/sheet.hpp"
#include "libnebula/bake/soundtrack.hpp"
#include "libnebula/raster/rasterizer.hpp"

namespace nebula {

// What is not given has one default for snapshots and another for flipbooks.
struct PictureOptions {
    std::optional<Size> size;
    Camera camera;
    std::optional<bool> frames_itself;  // then only the camera's projection counts
    std::optional<Rgb> background;
    bool is_transparent = false;
    AlphaKind alpha = AlphaKind::straight;  // where there is no background
    std::uint32_t supersample = 1;
    std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t, std::size_t) {};
};

struct FlipbookOptions {
    TimingRequest timing;
    GridRequest grid;
    std::optional<std::filesystem::path> sheet;
    std::optional<std::filesystem::path> animation;  // GIF if its name ends in .gif, otherwise WebP
    std::optional<std::filesystem::path> raw;
    std::optional<std::filesystem::path> wav;

    bool has_pictures() const { return sheet || animation || raw; }
    bool is_wanted() const { return has_pictures() || wav; }
    bool is_gif() const;
    // What will be written, with the sheet's description.
    std::vector<std::filesystem::path> files() const;
};

struct Baked {
    Camera camera;
    Size size;
    std::size_t frames = 0;
    std::optional<Timing> timing;
    std::optional<Size> sheet_size;
    std::optional<Mixed> sound;
};

std::string snapshot_name(std::uint64_t step);

// Both add their warnings to `found`.
Baked bake_snapshots(const Subject& subject, const std::vector<std::uint64_t>& steps,
                     const std::filesystem::path& folder, const PictureOptions& picture, OutputFiles& files,
                     Diagnostics& found);
// Sounds are taken from `assets`.
Baked bake_flipbook(const Subject& subject, const AssetUses& assets, const FlipbookOptions& options,
                    const PictureOptions& picture, OutputFiles& files, Diagnostics& found);

}  // namespace nebula

#include "libnebula/bake/sheet.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {
namespace {

struct Extent {
    std::uint64_t columns, width, height;

    std::uint64_t longer() const { return std::max(width, height); }
};

Extent extent_of(std::uint64_t frames, Size cell, const SheetOptions& request, std::uint64_t columns) {
    const auto side = [&](std::uint64_t count, std::uint64_t pixels) {
        const std::uint64_t exact = count * (pixels + request.padding) - request.padding;
        return request.power_of_two ? std::bit_ceil(exact) : exact;
    };
    return {columns, side(columns, cell.width), side((frames + columns - 1) / columns, cell.height)};
}

// The grid with the shortest longer side, and of those the smallest.
Extent best_extent(std::uint64_t frames, Size cell, const SheetOptions& request) {
    if (request.columns)
        return extent_of(frames, cell, request, std::min<std::uint64_t>(*request.columns, frames));
    Extent best = extent_of(frames, cell, request, frames);
    for (std::uint64_t columns = frames - 1; columns > 0; --columns) {
        const Extent other = extent_of(frames, cell, request, columns);
        const bool is_smaller =
            other.longer() == best.longer() && other.width * other.height < best.width * best.height;
        if (other.longer() < best.longer() || is_smaller) best = other;
    }
    return best;
}

// The largest number from 1 to `most` that fits; 0 when none does.
std::uint32_t largest_that(std::uint32_t most, const std::function<bool(std::uint32_t)>& fits) {
    std::uint32_t good = 0;
    for (std::uint32_t step = std::bit_floor(most); step > 0; step /= 2) {
        if (good + step <= most && fits(good + step)) good += step;
    }
    return good;
}

std::string sizes_that_fit(std::uint32_t frames, Size cell, const SheetOptions& request,
                           std::uint64_t limit) {
    const auto scaled = [&](std::uint32_t width) {
        return Size{width, std::max(width * cell.height / cell.width, 1U)};
    };
    const std::uint32_t width = largest_that(cell.width, [&](std::uint32_t of) {
        return best_extent(frames, scaled(of), request).longer() <= limit;
    });
    const std::uint32_t count = largest_that(
        frames, [&](std::uint32_t of) { return best_extent(of, cell, request).longer() <= limit; });
    std::string options;
    if (width > 0) options = fmt::format("{} {}x{}", option_name("size"), width, scaled(width).height);
    if (count > 0) options += fmt::format("{}{} {}", width > 0 ? " or " : "", option_name("frames"), count);
    return options.empty() ? "less padding or other columns may fit" : options + " would fit";
}

double tidy(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0;
}

Json size_json(Size size) {
    return {{"w", size.width}, {"h", size.height}};
}

Json rectangle(std::uint32_t x, std::uint32_t y, Size size) {
    return {{"x", x}, {"y", y}, {"w", size.width}, {"h", size.height}};
}

Json camera_json(const Camera& camera) {
    const auto point = [](Vec3 at) { return Json{at.x, at.y, at.z}; };
    Json json = {{"position", point(camera.eye)},
                 {"lookAt", point(camera.target)},
                 {"near", camera.near_plane},
                 {"far", camera.far_plane}};
    json[camera.ortho_height ? "orthoHeight" : "fov"] = camera.ortho_height.value_or(camera.fov);
    return json;
}

// Where the effect's origin appears, and the scale there. The point that the camera looks at stands in for an
// origin that is behind it, and gives the scale for one that is outside the frame.
View::Point anchor_of(const SheetFacts& facts) {
    const View view(facts.camera, facts.grid.cell);
    const View::Point origin = view.project({});
    const View::Point middle = view.project(facts.camera.target);
    if (view.is_perspective() && origin.depth < facts.camera.near_plane) return middle;
    const Size cell = facts.grid.cell;
    const bool is_in_frame =
        origin.x >= 0 && origin.x <= cell.width && origin.y >= 0 && origin.y <= cell.height;
    return {origin.x, origin.y, origin.depth, (is_in_frame ? origin : middle).pixels_per_unit};
}

const char* name_of(AlphaKind alpha) {
    switch (alpha) {
        case AlphaKind::opaque:
            return "opaque";
        case AlphaKind::straight:
            return "straight";
        case AlphaKind::premultiplied:
            return "premultiplied";
    }
    return "";
}

Json meta_json(const SheetFacts& facts, const Json& pivot, double pixels_per_unit) {
    const Size cell = facts.grid.cell;
    return {{"app", "nebula-step"},
            {"image", facts.image.filename().string()},
            {"format", facts.alpha == AlphaKind::opaque ? "RGB888" : "RGBA8888"},
            {"size", size_json(facts.grid.sheet)},
            {"scale", "1"},
            {"frameRate", tidy(facts.timing.fps)},
            {"start", tidy(facts.timing.start)},
            {"loop", facts.timing.loops},
            {"pivot", pivot},
            {"worldSize",
             {{"w", tidy(cell.width / pixels_per_unit)}, {"h", tidy(cell.height / pixels_per_unit)}}},
            {"blendMode", facts.is_additive && facts.alpha != AlphaKind::opaque ? "add" : "normal"},
            {"alpha", name_of(facts.alpha)},
            {"camera", camera_json(facts.camera)}};
}

}  // namespace

Grid lay_out_sheet(std::size_t frames, Size cell, const SheetOptions& request, const Limits& limits) {
    const Extent extent = best_extent(frames, cell, request);
    if (extent.longer() > limits.texture_size) {
        const std::string subject = fmt::format(
            "{} frames of {}x{} make a sheet of {}x{}, and {}", frames, cell.width, cell.height, extent.width,
            extent.height,
            sizes_that_fit(static_cast<std::uint32_t>(frames), cell, request, limits.texture_size));
        Diagnostic refusal = limit_exceeded(contracts::kTextureSizeLimit, limits, subject);
        refusal.fix = request.columns ? "use those sizes, or leave out " + option_name("columns")
                                      : "use those sizes, or raise the limit if your GPUs allow it";
        throw Error(std::move(refusal));
    }
    return {cell,
            static_cast<std::uint32_t>(extent.columns),
            request.padding,
            {static_cast<std::uint32_t>(extent.width), static_cast<std::uint32_t>(extent.height)}};
}

std::string describe_sheet(const SheetFacts& facts) {
    const Grid& grid = facts.grid;
    const View::Point anchor = anchor_of(facts);
    const Json pivot = {{"x", tidy(anchor.x / grid.cell.width)}, {"y", tidy(anchor.y / grid.cell.height)}};
    const std::string stem = facts.image.stem().string();
    const std::size_t count = facts.timing.timeline.steps.size();
    Json::object_t frames;
    frames.reserve(count);
    Json names = Json::array();
    for (std::size_t i = 0; i < count; ++i) {
        names.push_back(fmt::format("{}-{:04}", stem, i));
        frames.emplace_back(names.back().get<std::string>(),
                            Json{{"frame", rectangle(grid.left_of(i), grid.top_of(i), grid.cell)},
                                 {"rotated", false},
                                 {"trimmed", false},
                                 {"spriteSourceSize", rectangle(0, 0, grid.cell)},
                                 {"sourceSize", size_json(grid.cell)},
                                 {"pivot", pivot}});
    }
    const Json sheet = {{"frames", std::move(frames)},
                        {"animations", Json::object({{stem, std::move(names)}})},
                        {"meta", meta_json(facts, pivot, anchor.pixels_per_unit)}};
    return write_json(sheet, kReadableJson);
}

}  // namespace nebula

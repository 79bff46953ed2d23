#include "libnebula/bake/sheet.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>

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

std::string describe_sheet(const std::filesystem::path& image, const Grid& grid, std::size_t frames,
                           const FlipbookFacts& facts) {
    const std::string stem = image.stem().string();
    Json::object_t places;
    places.reserve(frames);
    Json names = Json::array();
    for (std::size_t i = 0; i < frames; ++i) {
        const Region place{grid.left_of(i), grid.top_of(i), grid.cell.width, grid.cell.height};
        names.push_back(frame_name(stem, i));
        places.emplace_back(frame_name(stem, i), describe_frame(place, 0, 0, facts));
    }
    Json meta = describe_image("nebula-step", image.filename().string(), grid.sheet, facts.alpha,
                               scale_in_name(stem));
    meta.update(describe_flipbook(facts));
    const Json sheet = {{"frames", std::move(places)},
                        {"animations", Json::object({{stem, std::move(names)}})},
                        {"meta", std::move(meta)}};
    return write_json(sheet, kReadableJson);
}

}  // namespace nebula

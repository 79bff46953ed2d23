#include "libnebula/render/rasterizer.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "libnebula/render/band.hpp"

namespace nebula {
namespace {

constexpr int kBandRows = 16;

struct Placed {
    const Sprite* sprite;
    View::Point centre;
    double side;
    double sort_key;
};

std::vector<Placed> place_in_view(const DrawList& sprites, const View& view) {
    // Past this, a corner has no precision left to be snapped.
    constexpr double kLargestSide = 1e12;
    std::vector<Placed> placed;
    for (const Sprite& sprite : sprites) {
        const View::Point centre = view.project(sprite.position);
        const double side = side_in_view(sprite, view, centre);
        const bool is_near_picture = centre.x > -side && centre.x < view.size().width + side &&
                                     centre.y > -side && centre.y < view.size().height + side;
        if (view.is_within_depth(centre.depth) && side > 0 && side < kLargestSide && is_near_picture) {
            placed.push_back({&sprite, centre, side, view.sort_key(sprite.position)});
        }
    }
    return placed;
}

// Opaque sprites come first, by material and then near to far. The rest go far to near.
bool is_drawn_before(const Placed& a, const Placed& b) {
    const auto order = [](const Placed& of) {
        const bool is_transparent = of.sprite->material->is_transparent;
        return std::tuple(is_transparent, is_transparent ? 0 : of.sprite->material_order,
                          is_transparent ? -of.sort_key : of.sort_key, of.sprite->object_order, of.sprite);
    };
    return order(a) < order(b);
}

// A rejected blend mode leaves in force the last one that was set: at the start, by the frame before.
std::vector<Quad> set_up_quads(const std::vector<Placed>& placed, Size picture) {
    const auto sets_blend = [](const Placed& of) {
        return of.sprite->material->blending == Material::Blending::on;
    };
    const auto last = std::find_if(placed.rbegin(), placed.rend(), sets_blend);
    Blend in_force = last != placed.rend() ? last->sprite->material->blend : kOverwrite;
    std::vector<Quad> quads;
    quads.reserve(placed.size());
    for (const Placed& item : placed) {
        const Material& material = *item.sprite->material;
        if (sets_blend(item)) in_force = material.blend;
        quads.emplace_back(*item.sprite, item.centre, item.side,
                           material.blending == Material::Blending::off ? kOverwrite : in_force, picture);
    }
    return quads;
}

void clear(Band& band, const Canvas& canvas) {
    const Rgb colour = canvas.background.value_or(Rgb{});
    const std::array<double, 3> parts = {colour.r, colour.g, colour.b};
    for (int y = band.rows.first; y < band.rows.end; ++y) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (parts[part] > 0)
                std::fill_n(band.row(y, part), band.width, static_cast<float>(std::round(parts[part] * 255)));
        }
        if (band.has_depth) std::fill_n(band.row(y, Band::depth), band.width, HUGE_VALF);
    }
}

// Leaves the mean of each block of samples at the start of the block's first row.
void average_samples(Band& band, int y, std::size_t plane, int samples) {
    float* const means = band.row(y, plane);
    for (int x = 0; x < band.width; x += samples) {
        float sum = 0;
        for (int line = y; line < y + samples; ++line) {
            for (int i = 0; i < samples; ++i) sum += band.row(line, plane)[x + i];
        }
        means[x / samples] = sum / static_cast<float>(samples * samples) + 0.5F;
    }
}

void copy_out(Band& band, int samples, Image& image) {
    const std::size_t width = image.width;
    for (int y = band.rows.first; y < band.rows.end; y += samples) {
        for (std::size_t plane = 0; samples > 1 && plane < (band.has_coverage ? 4 : 3); ++plane)
            average_samples(band, y, plane, samples);
        const float *red = band.row(y), *green = band.row(y, Band::green), *blue = band.row(y, Band::blue);
        const float* alpha = band.has_coverage ? band.row(y, Band::coverage) : red;
        const std::int32_t opaque = band.has_coverage ? 0 : 255;
        std::uint8_t* out = &image.pixels[4 * width * static_cast<std::size_t>(y / samples)];
        for (std::size_t x = 0; x < width; ++x) {
            const auto byte = [x](const float* plane) {
                return static_cast<std::uint32_t>(static_cast<std::int32_t>(plane[x]));
            };
            const std::uint32_t pixel =
                byte(red) | byte(green) << 8 | byte(blue) << 16 | (byte(alpha) | opaque) << 24;
            std::memcpy(out + 4 * x, &pixel, sizeof pixel);
        }
    }
}

}  // namespace

double side_in_view(const Sprite& sprite, const View& view, const View::Point& centre) {
    const bool keeps_size = !sprite.material->shrinks_with_distance && view.is_perspective();
    return sprite.side * centre.pixels_per_unit * (keeps_size ? centre.depth : 1);
}

Image rasterize(const DrawList& sprites, const Camera& camera, const Canvas& canvas, Threads& threads) {
    const auto samples = static_cast<int>(canvas.supersample);
    const View view(camera,
                    {canvas.size.width * canvas.supersample, canvas.size.height * canvas.supersample});
    const auto width = static_cast<int>(view.size().width);
    const auto height = static_cast<int>(view.size().height);
    std::vector<Placed> placed = place_in_view(sprites, view);
    std::sort(placed.begin(), placed.end(), is_drawn_before);
    const std::vector<Quad> quads = set_up_quads(placed, view.size());
    // Sorted sprites never hide one another, so depth matters only once an opaque one has written it.
    const bool needs_depth = !placed.empty() && !placed.front().sprite->material->is_transparent;

    const int band_rows = kBandRows / samples * samples;
    std::vector<std::vector<const Quad*>> in_band(
        static_cast<std::size_t>((height + band_rows - 1) / band_rows));
    for (const Quad& quad : quads) {
        const Run rows = quad.rows(height);
        for (int band = rows.first / band_rows; rows.first < rows.end && band * band_rows < rows.end;
             ++band) {
            in_band[static_cast<std::size_t>(band)].push_back(&quad);
        }
    }

    Image image{canvas.size.width, canvas.size.height,
                std::vector<std::uint8_t>(std::size_t{4} * canvas.size.width * canvas.size.height)};
    threads.for_each(in_band.size(), [&](std::size_t index) {
        const int top = static_cast<int>(index) * band_rows;
        Band band(width, top, std::min(top + band_rows, height), !canvas.background, needs_depth);
        clear(band, canvas);
        for (const Quad* quad : in_band[index]) {
            const Run rows = quad->rows(height);
            raster::draw_quad(*quad, {std::max(rows.first, top), std::min(rows.end, band.rows.end)}, band);
        }
        copy_out(band, samples, image);
    });
    return image;
}

}  // namespace nebula

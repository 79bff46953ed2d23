#include "libnebula/raster/rasterizer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>

#include "libnebula/raster/band.hpp"
#include "libnebula/raster/placing.hpp"
#include "libnebula/raster/strip_mesh.hpp"

namespace nebula {
namespace {

// Everything to draw, in its order, for each band that it touches.
class Shapes {
public:
    Shapes(const DrawItems& items, const std::vector<Placed>& placed, const View& view, int band_rows)
        : height_(static_cast<int>(view.size().height)),
          band_rows_(band_rows),
          in_band_(static_cast<std::size_t>((height_ + band_rows - 1) / band_rows)) {
        // A rejected blend mode leaves in force the last one that was set: at the start, by the frame before.
        const auto sets_blend = [](const Placed& of) {
            return of.material->blending == Material::Blending::on;
        };
        const auto last = std::find_if(placed.rbegin(), placed.rend(), sets_blend);
        Blend in_force = last != placed.rend() ? last->material->blend : kOverwrite;
        quads_.reserve(placed.size());
        for (const Placed& item : placed) {
            if (sets_blend(item)) in_force = item.material->blend;
            const Blend blend = item.material->blending == Material::Blending::off ? kOverwrite : in_force;
            if (const auto* sprite = std::get_if<const Sprite*>(&item.item)) {
                add_to_bands(quads_.emplace_back(**sprite, item.centre, item.side, blend, view.size()));
            } else if (const auto* point = std::get_if<const Point*>(&item.item)) {
                add_to_bands(quads_.emplace_back(**point, item.centre, item.side, view.size()));
            } else {
                add_strip(*std::get<const Strip*>(item.item), items, view);
            }
        }
    }

    std::size_t bands() const { return in_band_.size(); }

    bool is_empty(std::size_t index) const { return in_band_[index].empty(); }

    // `band` may hold just some of the rows.
    void draw(std::size_t index, Band& band) const {
        for (const Entry& entry : in_band_[index]) {
            const Run rows{std::max(entry.rows.first, band.rows.first),
                           std::min(entry.rows.end, band.rows.end)};
            if (rows.first >= rows.end) continue;
            if (entry.quad != nullptr) {
                raster::draw_quad(*entry.quad, rows, band);
            } else {
                raster::draw_triangle(*entry.triangle, rows, band);
            }
        }
    }

private:
    struct Entry {
        const Quad* quad;
        const Triangle* triangle;
        Run rows;
    };

    void add_strip(const Strip& strip, const DrawItems& items, const View& view) {
        const std::size_t first = triangles_.size();
        add_triangles(strip, items.sections_of(strip), view, triangles_);
        for (std::size_t i = first; i < triangles_.size(); ++i)
            add_to_bands(Entry{nullptr, &triangles_[i], triangles_[i].rows(height_)});
    }

    void add_to_bands(const Quad& quad) { add_to_bands(Entry{&quad, nullptr, quad.rows(height_)}); }

    void add_to_bands(const Entry& entry) {
        const Run rows = entry.rows;
        for (int band = rows.first / band_rows_; rows.first < rows.end && band * band_rows_ < rows.end;
             ++band)
            in_band_[static_cast<std::size_t>(band)].push_back(entry);
    }

    int height_;
    int band_rows_;
    std::vector<Quad> quads_;
    std::deque<Triangle> triangles_;
    std::vector<std::vector<Entry>> in_band_;
};

// Sorted sprites never hide one another, so depth matters only once an opaque one or a strip has written it.
bool needs_depth(const std::vector<Placed>& placed) {
    return std::any_of(placed.begin(), placed.end(), [](const Placed& item) {
        return item.is_strip() ? item.material->writes_depth : !item.material->is_transparent;
    });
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

// `image` starts at the row `top` of the picture.
void copy_out(Band& band, int samples, Image& image, int top = 0) {
    const std::size_t width = image.width;
    for (int y = band.rows.first; y < band.rows.end; y += samples) {
        for (std::size_t plane = 0; samples > 1 && plane < (band.has_coverage ? 4 : 3); ++plane)
            average_samples(band, y, plane, samples);
        const float *red = band.row(y), *green = band.row(y, Band::green), *blue = band.row(y, Band::blue);
        const float* alpha = band.has_coverage ? band.row(y, Band::coverage) : red;
        const std::int32_t opaque = band.has_coverage ? 0 : 255;
        std::uint8_t* out = &image.pixels[4 * width * static_cast<std::size_t>(y / samples - top)];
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

Image rasterize(const DrawItems& items, const Camera& camera, const Canvas& canvas, Threads& threads) {
    const auto samples = static_cast<int>(canvas.supersample);
    const View view(camera, {canvas.size.width * canvas.supersample, canvas.size.height * canvas.supersample},
                    canvas.supersample);
    const auto width = static_cast<int>(view.size().width);
    const auto height = static_cast<int>(view.size().height);
    const std::vector<Placed> placed = place_in_view(items, view);
    const bool has_depth = needs_depth(placed);
    const int band_rows = kBandRows / samples * samples;
    const Shapes shapes(items, placed, view, band_rows);

    Image image{canvas.size.width, canvas.size.height,
                std::vector<std::uint8_t>(std::size_t{4} * canvas.size.width * canvas.size.height)};
    threads.for_each(shapes.bands(), [&](std::size_t index) {
        const int top = static_cast<int>(index) * band_rows;
        Band band(width, top, std::min(top + band_rows, height), !canvas.background, has_depth);
        clear(band, canvas);
        shapes.draw(index, band);
        copy_out(band, samples, image);
    });
    return image;
}

void rasterize_rows(const DrawItems& items, const Camera& camera, const Canvas& canvas, std::uint32_t spacing,
                    const RowVisitor& visit) {
    const View view(camera, canvas.size);
    const std::vector<Placed> placed = place_in_view(items, view);
    const bool has_depth = needs_depth(placed);
    const Shapes shapes(items, placed, view, kBandRows);

    Image row{canvas.size.width, 1, std::vector<std::uint8_t>(std::size_t{4} * canvas.size.width)};
    for (std::uint32_t y = spacing / 2; y < canvas.size.height; y += spacing) {
        if (shapes.is_empty(y / kBandRows)) continue;
        const auto top = static_cast<int>(y);
        Band band(static_cast<int>(row.width), top, top + 1, !canvas.background, has_depth);
        clear(band, canvas);
        shapes.draw(y / kBandRows, band);
        copy_out(band, 1, row, top);
        visit(y, row);
    }
}

}  // namespace nebula

#include "libnebula/raster/rasterizer.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "libnebula/raster/band.hpp"
#include "libnebula/raster/strip_mesh.hpp"
#include "libnebula/sim/bounds.hpp"

namespace nebula {
namespace {

constexpr int kBandRows = 16;

struct Placed {
    const Sprite* sprite;
    View::Point centre;
    double side;
    double sort_key;
    std::size_t sections = 0;  // of a strip, which `sprite` starts
};

// three sorts a mesh by the middle of its bounds.
Placed place_strip(std::span<const Sprite> from_start, const View& view) {
    Bounds bounds;
    std::size_t count = 0;
    for (; count < from_start.size() && (count == 0 || from_start[count].form == Sprite::Form::strip_next);
         ++count)
        bounds.include({from_start[count].position, from_start[count].position});
    return {from_start.data(), {}, 0, view.sort_key(bounds.least * 0.5 + bounds.most * 0.5), count};
}

std::vector<Placed> place_in_view(const DrawList& sprites, const View& view) {
    // Past this, a corner has no precision left to be snapped.
    constexpr double kLargestSide = 1e12;
    std::vector<Placed> placed;
    for (const Sprite& sprite : sprites) {
        if (sprite.form == Sprite::Form::strip_start)
            placed.push_back(place_strip({&sprite, sprites.data() + sprites.size()}, view));
        if (sprite.form != Sprite::Form::rectangle) continue;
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

// Everything to draw, in its order, for each band that it touches.
class Shapes {
public:
    Shapes(const std::vector<Placed>& placed, const View& view, int band_rows)
        : height_(static_cast<int>(view.size().height)),
          band_rows_(band_rows),
          in_band_(static_cast<std::size_t>((height_ + band_rows - 1) / band_rows)) {
        // A rejected blend mode leaves in force the last one that was set: at the start, by the frame before.
        const auto sets_blend = [](const Placed& of) {
            return of.sprite->material->blending == Material::Blending::on;
        };
        const auto last = std::find_if(placed.rbegin(), placed.rend(), sets_blend);
        Blend in_force = last != placed.rend() ? last->sprite->material->blend : kOverwrite;
        quads_.reserve(placed.size());
        for (const Placed& item : placed) {
            const Material& material = *item.sprite->material;
            if (sets_blend(item)) in_force = material.blend;
            if (item.sections > 0) {
                add_strip({item.sprite, item.sections}, view);
                continue;
            }
            const Quad& quad = quads_.emplace_back(
                *item.sprite, item.centre, item.side,
                material.blending == Material::Blending::off ? kOverwrite : in_force, view.size());
            enter({&quad, nullptr, quad.rows(height_)});
        }
    }

    std::size_t bands() const { return in_band_.size(); }

    void draw(std::size_t index, Band& band) const {
        for (const Entry& entry : in_band_[index]) {
            const Run rows{std::max(entry.rows.first, band.rows.first),
                           std::min(entry.rows.end, band.rows.end)};
            entry.quad != nullptr ? raster::draw_quad(*entry.quad, rows, band)
                                  : raster::draw_triangle(*entry.triangle, rows, band);
        }
    }

private:
    struct Entry {
        const Quad* quad;
        const Triangle* triangle;
        Run rows;
    };

    void add_strip(std::span<const Sprite> strip, const View& view) {
        const std::size_t first = triangles_.size();
        add_triangles(strip, view, triangles_);
        for (std::size_t i = first; i < triangles_.size(); ++i)
            enter({nullptr, &triangles_[i], triangles_[i].rows(height_)});
    }

    void enter(const Entry& entry) {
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
        return item.sections > 0 ? item.sprite->material->writes_depth
                                 : !item.sprite->material->is_transparent;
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
    if (sprite.tile != nullptr) return point_side(sprite.side, centre.depth) * view.samples();
    const bool keeps_size = !sprite.material->shrinks_with_distance && view.is_perspective();
    return sprite.side * centre.pixels_per_unit * (keeps_size ? centre.depth : 1);
}

Image rasterize(const DrawList& sprites, const Camera& camera, const Canvas& canvas, Threads& threads) {
    const auto samples = static_cast<int>(canvas.supersample);
    const View view(camera, {canvas.size.width * canvas.supersample, canvas.size.height * canvas.supersample},
                    canvas.supersample);
    const auto width = static_cast<int>(view.size().width);
    const auto height = static_cast<int>(view.size().height);
    std::vector<Placed> placed = place_in_view(sprites, view);
    std::sort(placed.begin(), placed.end(), is_drawn_before);
    const bool has_depth = needs_depth(placed);
    const int band_rows = kBandRows / samples * samples;
    const Shapes shapes(placed, view, band_rows);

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

}  // namespace nebula

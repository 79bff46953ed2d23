#include "libnebula/kinds/lempo/shapes.hpp"

#include <algorithm>
#include <numbers>

#include "libnebula/core/exact_math.hpp"

namespace nebula::lempo {
namespace {

constexpr int kTexels = 128;
constexpr int kSamples = 3;  // along each side of a texel

// Five points, the first straight up.
bool is_in_star(double x, double y) {
    static const auto corners = [] {
        std::array<Vec3, 10> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double angle = static_cast<double>(i) * std::numbers::pi / 5;
            all[i] = Vec3{exact::sin(angle), -exact::cos(angle), 0} * (i % 2 == 0 ? 1 : 0.45);
        }
        return all;
    }();
    bool is_inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i], b = corners[(i + 1) % corners.size()];
        is_inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return is_inside;
}

// In radii from the centre, with y down.
bool covers(Shape shape, double x, double y) {
    const double across = std::abs(x), square = std::max(across, std::abs(y)), round = x * x + y * y;
    switch (shape) {
        case Shape::square:
        case Shape::billboard:
            return square <= 1;
        case Shape::cube:
            return square <= 0.9;
        case Shape::custom:
            return square <= 1 && square >= 0.88;
        case Shape::triangle:
            return y <= 0.9 && across <= (y + 1.2) * (1.1 / 2.1);
        case Shape::pyramid:
            return y <= 0.8 && across <= (y + 1.2) * (1.1 / 2);
        case Shape::diamond:
            return across / 0.7 + std::abs(y) <= 1;
        case Shape::line:
            return across <= 1.6 && std::abs(y) <= 0.22;
        case Shape::star:
            return is_in_star(x, y);
        case Shape::torus:
            return round <= 1 && round >= 0.45 * 0.45;
        default:
            return round <= 1;
    }
}

}  // namespace

// The margin keeps the edge of a small shape smooth: a quad's own edge is not.
double side_of_shape(Shape shape) {
    return shape == Shape::line ? 4.4 : 3.2;
}

Image draw_shape(Shape shape) {
    Image image{kTexels, kTexels, std::vector<std::uint8_t>(std::size_t{4} * kTexels * kTexels, 255)};
    const auto place = [&](int texel, int sample) {
        return ((texel + (sample + 0.5) / kSamples) / kTexels - 0.5) * side_of_shape(shape);
    };
    for (int texel = 0; texel < kTexels * kTexels; ++texel) {
        int hits = 0;
        for (int sample = 0; sample < kSamples * kSamples; ++sample)
            hits += covers(shape, place(texel % kTexels, sample % kSamples),
                           place(texel / kTexels, sample / kSamples))
                        ? 1
                        : 0;
        image.pixels[4 * static_cast<std::size_t>(texel) + 3] =
            static_cast<std::uint8_t>(255 * hits / (kSamples * kSamples));
    }
    return image;
}

}  // namespace nebula::lempo

#include "libnebula/raster/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nebula {
namespace {

// The pixels whose centres are at or past `from`, and before `to`.
Run pixels_between(double from, double to, int size) {
    const auto index = [&](double edge) {
        // Rounds up by hand, since plain x86-64 has no instruction for std::ceil.
        const double place = std::min(std::max(edge - 0.5, 0.0), static_cast<double>(size));
        const auto whole = static_cast<int>(place);
        return whole + (whole < place ? 1 : 0);
    };
    return {index(from), index(to)};
}

// The first row whose centre is below `y`, which lies in the picture.
int first_row_below(double y) {
    return static_cast<int>(y + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is not negative
}

}  // namespace

Corner snapped(Corner point) {
    return {std::nearbyint(point.x * 16) / 16, std::nearbyint(point.y * 16) / 16};
}

// Clipping comes before snapping, so it bends an edge that leaves the picture.
Coverage::Coverage(std::span<const Corner> corners, Size picture) : size_(corners.size()) {
    std::copy(corners.begin(), corners.end(), corners_.begin());
    const auto keep_where = [&](const auto& margin_of) {
        const auto before = corners_;
        const std::size_t count = std::exchange(size_, 0);
        for (std::size_t i = 0; i < count && size_ < corners_.size(); ++i) {
            const Corner from = before[i];
            const Corner to = before[i + 1 < count ? i + 1 : 0];
            if (margin_of(from) >= 0) corners_[size_++] = from;
            if ((margin_of(from) >= 0) == (margin_of(to) >= 0) || size_ == corners_.size()) continue;
            const double along = margin_of(from) / (margin_of(from) - margin_of(to));
            corners_[size_++] = {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along};
        }
    };
    keep_where([](Corner at) { return at.x; });
    keep_where([](Corner at) { return at.y; });
    keep_where([&](Corner at) { return picture.width - at.x; });
    keep_where([&](Corner at) { return picture.height - at.y; });
    for (Corner& point : std::span(corners_).first(size_)) point = snapped(point);
}

Run Coverage::rows(int height, double top, double bottom) const {
    const auto [highest, lowest] = std::minmax_element(corners_.begin(), corners_.begin() + size_,
                                                       [](Corner a, Corner b) { return a.y < b.y; });
    // The GPU's rows run upwards, so a centre on an edge belongs to the bottom one.
    const Run upwards =
        pixels_between(height - std::min(lowest->y, bottom), height - std::max(highest->y, top), height);
    return {height - upwards.end, height - upwards.first};
}

// Edge by edge, so that no branch depends on a row and the divisions of several rows overlap.
PerRow<Run> Coverage::columns(Run rows, int width, Corner centre, double reach) const {
    PerRow<double> least, most;
    least.fill(HUGE_VAL);
    most.fill(-HUGE_VAL);
    for (std::size_t i = 0; i < size_; ++i) {
        const Corner from = corners_[i];
        const Corner to = corners_[i + 1 < size_ ? i + 1 : 0];
        const int end = std::min(first_row_below(std::max(from.y, to.y)), rows.end);
        for (int row = std::max(first_row_below(std::min(from.y, to.y)), rows.first); row < end; ++row) {
            const double x = from.x + (row + 0.5 - from.y) * (to.x - from.x) / (to.y - from.y);
            least[row - rows.first] = std::min(least[row - rows.first], x);
            most[row - rows.first] = std::max(most[row - rows.first], x);
        }
    }
    PerRow<Run> runs;
    for (int i = 0; i < rows.end - rows.first; ++i) {
        const double down = rows.first + i + 0.5 - centre.y;
        const double half_chord = std::sqrt(std::max(reach * reach - down * down, 0.0));
        runs[i] = pixels_between(std::max(least[i], centre.x - half_chord),
                                 std::min(most[i], centre.x + half_chord), width);
    }
    return runs;
}

Mipmaps choose_mipmaps(const Texture& texture, Ramp u, Ramp v) {
    const double width = texture.mipmap(0).width;
    const double height = texture.mipmap(0).height;
    const auto squared_texels = [&](double du, double dv) {
        return du * du * width * width + dv * dv * height * height;
    };
    const double longer = std::max(squared_texels(u.a, v.a), squared_texels(u.b, v.b));
    // log2 of the fourth power, taken as a straight line between powers of two.
    int exponent = 0;
    const double mantissa = std::frexp(longer * longer, &exponent);
    const double last = static_cast<double>(texture.level_count() - 1);
    const double detail = longer > 1 ? std::min((exponent - 2 + 2 * mantissa) / 4, last) : 0;
    const auto finer = static_cast<std::size_t>(detail);
    const auto mix = static_cast<float>(detail - static_cast<double>(finer));
    return {{&texture.level(finer), mix > 0 ? &texture.level(finer + 1) : nullptr}, mix};
}

}  // namespace nebula

#include "libnebula/codecs/palette.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace nebula {
namespace {

struct Colour {
    std::array<std::uint8_t, 3> parts;
    double weight;
};

std::uint32_t key_of(const std::uint8_t* parts) {
    return parts[0] | parts[1] << 8 | parts[2] << 16;
}

// Some of the picture's colours, with their mean and the channel in which they differ most.
struct Box {
    explicit Box(std::span<Colour> of) : colours(of) {
        for (std::size_t part = 0; part < 3; ++part) {
            double weight = 0, sum = 0, squares = 0;
            for (const Colour& colour : colours) {
                weight += colour.weight;
                sum += colour.weight * colour.parts[part];
                squares += colour.weight * colour.parts[part] * colour.parts[part];
            }
            mean[part] = sum / weight;
            if (const double spread = squares - sum * mean[part]; spread > error)
                std::tie(error, widest) = std::pair(spread, part);
        }
    }

    std::span<Colour> colours;
    std::array<double, 3> mean{};
    double error = 0;
    std::size_t widest = 0;
};

std::vector<Box> cut_into_boxes(std::vector<Colour>& colours, std::size_t most) {
    std::vector<Box> boxes{Box(colours)};
    while (boxes.size() < most) {
        Box& worst = *std::max_element(boxes.begin(), boxes.end(),
                                       [](const Box& a, const Box& b) { return a.error < b.error; });
        const auto middle = std::partition(
            worst.colours.begin(), worst.colours.end(),
            [&](const Colour& colour) { return colour.parts[worst.widest] <= worst.mean[worst.widest]; });
        if (middle == worst.colours.begin() || middle == worst.colours.end()) break;
        const Box upper({middle, worst.colours.end()});
        worst = Box({worst.colours.begin(), middle});
        boxes.push_back(upper);
    }
    return boxes;
}

}  // namespace

IndexedImage reduce_colours(const Image& image) {
    // Holds first how often each colour occurs, and then its index.
    std::unordered_map<std::uint32_t, std::uint32_t> by_colour;
    std::vector<Colour> colours;
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const std::uint8_t* pixel = &image.pixels[i];
        if (by_colour[key_of(pixel)]++ == 0) colours.push_back({{pixel[0], pixel[1], pixel[2]}, 0});
    }
    for (Colour& colour : colours) colour.weight = by_colour[key_of(colour.parts.data())];

    IndexedImage indexed;
    const std::vector<Box> boxes = cut_into_boxes(colours, indexed.colours.size());
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        for (std::size_t part = 0; part < 3; ++part)
            indexed.colours[index][part] = static_cast<std::uint8_t>(std::round(boxes[index].mean[part]));
        for (const Colour& colour : boxes[index].colours) by_colour[key_of(colour.parts.data())] = index;
    }
    indexed.indices.reserve(image.pixels.size() / 4);
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        indexed.indices.push_back(static_cast<std::uint8_t>(by_colour[key_of(&image.pixels[i])]));
    }
    return indexed;
}

}  // namespace nebula

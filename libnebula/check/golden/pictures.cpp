#include "libnebula/check/golden/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::golden {
namespace {

constexpr std::array<std::string_view, 1> kPictureEndings{".png"};
constexpr std::array<std::string_view, 3> kFailureEndings{".expected.png", ".actual.png", ".diff.png"};

// Without an extension, since the pictures of a mismatch add their own.
std::string picture_stem(const std::string& golden, std::uint64_t step) {
    return fmt::format("{}.step-{:05}", golden, step);
}

// The two kinds of picture may share a folder with each other and with the user's files, so only names that
// are exactly ours are deleted.
void remove_pictures(GoldenStore& store, const std::string& golden, std::span<const std::string_view> endings,
                     const std::set<std::string>& kept) {
    const std::string prefix = golden + ".step-";
    for (const std::string& name : store.list(prefix)) {
        const std::size_t past_digits = name.find_first_not_of("0123456789", prefix.size());
        if (past_digits == std::string::npos || past_digits == prefix.size() || kept.contains(name)) continue;
        if (std::find(endings.begin(), endings.end(), name.substr(past_digits)) != endings.end())
            store.remove(name);
    }
}

}  // namespace

std::string picture_name(const std::string& golden, std::uint64_t step) {
    return picture_stem(golden, step) + ".png";
}

Image read_picture(const GoldenStore& goldens, const std::string& name, Size size, const Limits& limits) {
    const std::optional<std::string> bytes = goldens.read(name);
    if (!bytes) {
        fail(codes::kGoldenMissing, "there is no golden picture " + goldens.place_of(name),
             "record it with " + option_name("record_golden()"));
    }
    try {
        Image image = decode_image(*bytes, limits);
        if (image.width != size.width || image.height != size.height)
            fail(codes::kGoldenDamaged, "it has another size");
        return image;
    } catch (const Error& cause) {
        fail(codes::kGoldenDamaged,
             fmt::format("the golden picture {} cannot be used: {}", goldens.place_of(name), cause.what()),
             fix_for(cause, {}));
    }
}

void remove_other_pictures(GoldenStore& goldens, const std::string& golden,
                           const std::set<std::string>& kept) {
    remove_pictures(goldens, golden, kPictureEndings, kept);
}

PictureDifference difference_of(const Image& expected, const Image& actual, int tolerance) {
    PictureDifference difference{expected};
    for (std::size_t i = 0; i < expected.pixels.size(); i += 4) {
        int levels = 0;
        for (std::size_t part = i; part < i + 3; ++part) {
            levels = std::max(levels, std::abs(expected.pixels[part] - actual.pixels[part]));
            difference.picture.pixels[part] /= 4;
        }
        difference.worst = std::max(difference.worst, levels);
        if (levels <= tolerance) continue;
        difference.picture.pixels[i] = static_cast<std::uint8_t>(128 + levels / 2);
        ++difference.pixels;
    }
    return difference;
}

std::string write_failure(GoldenStore& failures, const GoldenOptions& options, std::uint64_t step,
                          const Image& expected, const Image& actual, const PictureDifference& difference) {
    const std::string stem = picture_stem(options.name, step);
    const std::array<const Image*, 3> pictures{&expected, &actual, &difference.picture};
    std::set<std::string> written;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const std::string name = stem + std::string(kFailureEndings[i]);
        failures.write(name, encode_png(*pictures[i], false));
        written.insert(name);
    }
    remove_pictures(failures, options.name, kFailureEndings, written);
    return fmt::format("{} off by more than {} of 255, at worst {}; see {}.{{expected,actual,diff}}.png",
                       counted(difference.pixels, "pixel"), options.tolerance, difference.worst,
                       failures.place_of(stem));
}

}  // namespace nebula::golden

namespace nebula {

void remove_failure_pictures(GoldenStore& failures, const std::string& name) {
    golden::remove_pictures(failures, name, golden::kFailureEndings, {});
}

}  // namespace nebula

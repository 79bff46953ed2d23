#include "libnebula/draw/textures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

// A frame is a texture of its own, so its neighbours never bleed into it at any mipmap.
Image cut_out(const Image& sheet, const Region& frame) {
    Image image{frame.width, frame.height};
    for (std::size_t y = frame.y; y < frame.y + frame.height; ++y) {
        const std::uint8_t* row = &sheet.pixels[4 * (y * sheet.width + frame.x)];
        image.pixels.insert(image.pixels.end(), row, row + std::size_t{4} * frame.width);
    }
    return image;
}

// So that the colour of clear texels does not fringe the rest. A white image has none, and is faster as it
// is.
void premultiply(Image& image) {
    bool is_white = true;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) is_white &= i % 4 == 3 || image.pixels[i] == 255;
    for (std::size_t i = 0; i < image.pixels.size() && !is_white; ++i) {
        if (i % 4 != 3)
            image.pixels[i] = static_cast<std::uint8_t>((image.pixels[i] * image.pixels[i | 3] + 127) / 255);
    }
}

}  // namespace

const Image& Textures::decoded(const std::optional<AssetRef>& ref, const std::string& pointer) {
    if (last_decoded_ && last_decoded_->first == ref) return last_decoded_->second;
    try {
        Image image =
            ref ? decode_image(assets_.at(*ref).asset.bytes(), limits_) : Image{1, 1, {255, 255, 255, 255}};
        return last_decoded_.emplace(ref, std::move(image)).second;
    } catch (const Error& error) {
        Diagnostic diagnostic = error.diagnostics().front();
        diagnostic.message = fmt::format("cannot draw the texture {}: {}", ref->text(), diagnostic.message);
        diagnostic.pointer = pointer;
        throw Error(std::move(diagnostic));
    }
}

const Texture& Textures::image(const std::optional<AssetRef>& ref, const Material& material,
                               const std::string& pointer, const std::optional<Region>& frame) {
    const std::tuple key(ref ? ref->hex() : "", material.is_plain, frame);
    if (const auto known = images_.find(key); known != images_.end()) return known->second;
    // Frames may overlap, so a small file could otherwise ask for any amount of memory.
    frame_texels_ += frame ? std::uint64_t{frame->width} * frame->height : 0;
    if (frame_texels_ > 2 * limits_.texture_size * limits_.texture_size) {
        Diagnostic refusal =
            limit_exceeded(contracts::kTextureSizeLimit, limits_,
                           "the frames together cover more than two of the largest textures");
        refusal.pointer = pointer;
        throw Error(std::move(refusal));
    }
    const Image& whole = decoded(ref, pointer);
    Image image =
        frame ? cut_out(whole, *frame) : std::move(std::exchange(last_decoded_, std::nullopt)->second);
    if (material.is_plain) premultiply(image);
    return images_.try_emplace(key, std::move(image)).first->second;
}

const Texture& Textures::generated(const std::string& name, const std::function<Image()>& make) {
    const auto known = generated_.find(name);
    return known != generated_.end() ? known->second : generated_.try_emplace(name, make()).first->second;
}

}  // namespace nebula

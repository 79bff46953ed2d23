#include "libnebula/draw/textures.hpp"

#include <fmt/core.h>

#include "libnebula/codecs/image_header.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

TextureSource source_for(const AssetRef& ref, const std::optional<Region>& frame, bool is_premultiplied,
                         bool tiles) {
    std::string name = ref.hex();
    if (frame) name += fmt::format(" {},{} {}x{}", frame->x, frame->y, frame->width, frame->height);
    if (is_premultiplied) name += " premultiplied";
    if (tiles) name += " tiled";
    return {.name = name, .asset = ref, .frame = frame, .is_premultiplied = is_premultiplied, .tiles = tiles};
}

[[noreturn]] void fail_to_draw(const AssetRef& ref, const std::string& pointer, const Error& cause) {
    Diagnostic diagnostic = cause.diagnostics().front();
    diagnostic.message = fmt::format("cannot draw the texture {}: {}", ref.text(), diagnostic.message);
    diagnostic.pointer = pointer;
    throw Error(std::move(diagnostic));
}

}  // namespace

const Texture& Textures::keep(std::shared_ptr<const Texture> texture) {
    std::shared_ptr<const Texture>& kept = by_name_[texture->source().name];
    kept = std::move(texture);
    return *kept;
}

// Frames may overlap, so a small file could otherwise ask for any amount of memory.
void Textures::count_texels(const Region& frame, const std::string& pointer) {
    frame_texels_ += std::uint64_t{frame.width} * frame.height;
    if (frame_texels_ <= 2 * limits_.texture_size * limits_.texture_size) return;
    Diagnostic refusal = limit_exceeded(contracts::kTextureSizeLimit, limits_,
                                        "the frames together cover more than two of the largest textures");
    refusal.pointer = pointer;
    throw Error(std::move(refusal));
}

const Texture& Textures::image(const std::optional<AssetRef>& ref, const Material& material,
                               const std::string& pointer, const std::optional<Region>& frame, bool tiles) {
    if (!ref) return generated("white", [] { return Image{1, 1, {255, 255, 255, 255}}; });
    const TextureSource source = source_for(*ref, frame, material.is_plain, tiles);
    if (const auto known = by_name_.find(source.name); known != by_name_.end()) return *known->second;

    if (frame) count_texels(*frame, pointer);
    if (!decode_) return keep(std::make_shared<const Texture>(source));
    try {
        return keep(decode_(source));
    } catch (const Error& error) {
        fail_to_draw(*ref, pointer, error);
    }
}

const Texture& Textures::generated(const std::string& name, const std::function<Image()>& make) {
    if (const auto known = by_name_.find(name); known != by_name_.end()) return *known->second;
    return keep(std::make_shared<const Texture>(make(), TextureSource{name}));
}

Size Textures::size_of(const std::optional<AssetRef>& ref, const std::string& pointer) const {
    if (!ref) return {1, 1};
    try {
        return measure_image(assets_.at(*ref).asset.bytes());
    } catch (const Error& error) {
        fail_to_draw(*ref, pointer, error);
    }
}

}  // namespace nebula

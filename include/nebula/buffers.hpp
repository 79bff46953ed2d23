// From running systems to instanced draw calls, for a program that has a GPU. apps/npm/src/player/shaders.ts
// is a pair of shaders for them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nebula/asset.hpp"
#include "nebula/camera.hpp"
#include "nebula/image.hpp"

namespace nebula {

class Effect;  // nebula/effect.hpp
class System;  // nebula/system.hpp

// How to make a texture. Give it mipmaps, and do not decode it from sRGB.
struct TextureSource {
    std::string name;  // textures of the same name are the same, in any effect
    std::optional<AssetRef> asset{};
    std::optional<Region> frame{};  // the part of the asset; none is all of it
    const Image* pixels = nullptr;  // of one that has no asset
    bool is_premultiplied = false;  // multiply the asset's colours by its alpha
    bool tiles = false;             // it repeats across, and otherwise is clamped
};

// Every texture that a DrawCall for this effect can name. They last as long as the effect. Nothing is
// decoded. Throws Error for an asset that is missing, and for a body that the browser cannot draw.
std::vector<const TextureSource*> texture_sources(const Effect& effect);

struct EmitterName {
    std::string path;  // as in a Record
    std::string id;    // empty when it has none
};

// Parents before their children.
std::vector<EmitterName> emitter_names(const Effect& effect);

// One instance: a sprite, or the piece of a strip from this record to the next.
struct DrawRecord {
    // The bits of `style`.
    static constexpr std::uint32_t kSlotMask = 15;  // which of the call's textures it shows
    static constexpr std::uint32_t kStrip = 1 << 4;
    static constexpr std::uint32_t kEndsStrip = 1 << 5;       // it draws nothing itself
    static constexpr std::uint32_t kKeepsSize = 1 << 6;       // multiply its size by its depth
    static constexpr std::uint32_t kSoftEdge = 1 << 7;        // alpha is half a sine across the strip
    static constexpr std::uint32_t kPlain = 1 << 8;           // colours are sRGB, and texels premultiplied
    static constexpr std::uint32_t kUnencoded = 1 << 9;       // colours are sRGB, as before three.js r152
    static constexpr std::uint32_t kWeighsByAlpha = 1 << 10;  // multiply the colour by alpha
    static constexpr std::uint32_t kHidesNothing = 1 << 11;   // and then write an alpha of 0
    static constexpr std::uint32_t kFadesToGrey = 1 << 12;    // alpha mixes the colour with 0.5

    std::array<float, 3> position;
    float style;  // a whole number
    // Of a sprite: its width, its height and its angle. Of a strip: the way from its middle to its left edge.
    std::array<float, 3> shape;
    float extra;  // of a sprite: the least alpha that is drawn. Of a strip: its texture coordinate
    std::array<float, 4> colour;
};

// The numbers of a blend are three.js's constants, such as 201 for OneFactor.
struct DrawState {
    std::uint32_t equation, source_factor, target_factor;
    std::uint32_t tests_depth, writes_depth;
    std::array<float, 4> blend_colour;

    bool operator==(const DrawState&) const = default;
};

struct DrawCall {
    std::uint32_t first, count;  // among the records
    DrawState state;
    std::array<const TextureSource*, DrawRecord::kSlotMask + 1> textures;  // null past the last
};

// How one system stands among the others. This moves its living particles too, unlike System::place().
struct Staging {
    Placement placement{};
    double scale = 1;
    std::span<const std::uint8_t> is_hidden{};  // for each of emitter_names(), or empty
};

// Gathers any number of systems in the order in which three.js would draw their sprites, in as few calls as
// that order allows. It has the look of SpriteRenderer, and shows a 2D effect upright, with y up. Once its
// buffers have grown it allocates nothing. Use it from one thread at a time.
class DrawBuffers {
public:
    DrawBuffers();
    DrawBuffers(DrawBuffers&& other) noexcept;
    DrawBuffers& operator=(DrawBuffers&& other) noexcept;
    ~DrawBuffers();

    // On an opaque target, added light and painted layers share a call. On any other they cannot, since added
    // light must then add alpha too.
    void begin(const Camera& camera, bool is_target_opaque = true);
    // Throws as texture_sources() does, and for a system that is not drawable with Look::sprite.
    void add(const System& system, const Staging& staging = {});
    void finish();

    // These last until the next begin().
    std::span<const DrawRecord> records() const;
    std::span<const DrawCall> calls() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace nebula

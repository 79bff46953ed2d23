#include "libnebula/check/golden/appearance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/sound_decoder.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::golden {
namespace {

template <typename Value>
std::string hash_of_values(const std::vector<Value>& values) {
    return short_hash({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

std::string describe_image(std::string_view bytes, const Limits& limits) {
    const Image image = decode_image(bytes, limits);
    return fmt::format("{}x{} image {}", image.width, image.height, hash_of_values(image.pixels));
}

std::string describe_sound(std::string_view bytes, const Limits& limits) {
    const Sound sound = decode_sound(bytes, limits);
    return fmt::format("{:.3f} s sound {} at {} Hz", static_cast<double>(sound.frames()) / sound.rate,
                       hash_of_values(sound.samples), sound.rate);
}

std::string in_words(bool value) {
    return value ? "on" : "off";
}

// Nine digits leave out the last bits, in which builds may differ.
std::string in_words(double value) {
    return fmt::format("{:.9g}", value);
}

std::string in_words(const Range& range) {
    return range.is_constant() ? in_words(range.from) : in_words(range.from) + " to " + in_words(range.to);
}

std::string in_words(const Curve& curve) {
    std::vector<std::string> keys;
    keys.reserve(curve.keys.size());
    for (const Curve::Key& key : curve.keys) keys.push_back(in_words(key.value) + " at " + in_words(key.t));
    return join(keys, ", ");
}

std::string in_words(const Rgb& colour) {
    return fmt::format("({:.6g}, {:.6g}, {:.6g})", colour.r, colour.g, colour.b);
}

std::string in_words(SoundSpec::GainFrom source) {
    switch (source) {
        case SoundSpec::GainFrom::alpha:
            return "alpha";
        case SoundSpec::GainFrom::scale:
            return "scale";
        case SoundSpec::GainFrom::none:
            break;
    }
    return "none";
}

std::string blending_of(const Material& material) {
    if (material.blending == Material::Blending::off) return "none";
    if (material.blending == Material::Blending::left_over) return "left over";
    if (material.blend == kNormalBlend) return "normal";
    if (material.blend == kAdditiveBlend) return "additive";
    return fmt::format("factors {} and {} with equation {}", static_cast<int>(material.blend.source),
                       static_cast<int>(material.blend.target), static_cast<int>(material.blend.equation));
}

// Adds the settings of one renderer.
class AppearanceWriter {
public:
    AppearanceWriter(Appearance& appearance, std::string renderer)
        : appearance_(appearance), prefix_(std::move(renderer) + ' ') {}

    void add_text(const std::string& name, std::string text) {
        appearance_.settings[prefix_ + name] = std::move(text);
    }
    template <typename Value>
    void add(const std::string& name, const Value& value) {
        add_text(name, in_words(value));
    }
    template <typename Value>
    void add_if_unusual(const std::string& name, const Value& value, const Value& usual) {
        if (in_words(value) != in_words(usual)) add(name, value);
    }
    void add_levels(const std::string& name, std::vector<double> shares) {
        for (double& share : shares) share = std::round(std::clamp(share, -1e6, 1e6) * 255'000) / 1000;
        appearance_.levels[prefix_ + name] = std::move(shares);
    }

private:
    Appearance& appearance_;
    std::string prefix_;
};

void add_material(const Material& material, AppearanceWriter& out) {
    const Material usual;
    out.add_text("blending", blending_of(material));
    out.add_if_unusual("blendColor", material.blend_colour, usual.blend_colour);
    out.add_if_unusual("blendAlpha", material.blend_alpha, usual.blend_alpha);
    out.add_if_unusual("alphaTest", material.alpha_test, usual.alpha_test);
    out.add_if_unusual("transparent", material.is_transparent, usual.is_transparent);
    out.add_if_unusual("depthTest", material.tests_depth, usual.tests_depth);
    out.add_if_unusual("depthWrite", material.writes_depth, usual.writes_depth);
    out.add_if_unusual("sizeAttenuation", material.shrinks_with_distance, usual.shrinks_with_distance);
    out.add_if_unusual("2D shading", material.is_plain, usual.is_plain);
    out.add_if_unusual("softEdge", material.has_soft_edge, usual.has_soft_edge);
    out.add_if_unusual<double>("smoothing", material.smoothing, usual.smoothing);
}

// A dark colour takes many levels for a small change, which its square root reflects.
double brightness_of(double linear) {
    return linear > 0 ? std::sqrt(linear) : 0;
}

void add_sprites(const EmitterModel& emitter, AssetNamer& assets, AppearanceWriter out) {
    const SpriteSpec& sprite = emitter.sprite;
    const std::vector<SpriteImage> images = emitter.sprite_images();
    for (std::size_t i = 0; i < images.size(); ++i) {
        std::vector<std::string> words;
        if (images[i].asset) words.push_back(assets.image(*images[i].asset));
        if (!images[i].detail.empty()) words.push_back(images[i].detail);
        out.add_text(images.size() > 1 ? fmt::format("texture {}", i) : "texture",
                     words.empty() ? "none" : join(words, ", "));
    }
    add_material(sprite.material, out);
    out.add_if_unusual("visible", sprite.material.is_visible, true);
    out.add_if_unusual("flat", emitter.is_flat, false);
    const Rgb& colour = sprite.material.colour;
    if (!sprite.has_colour)
        out.add_levels("colour", {brightness_of(colour.r), brightness_of(colour.g), brightness_of(colour.b)});
    if (!sprite.has_alpha) out.add_levels("opacity", {usable(sprite.material.opacity)});
}

void add_tail(const Tail& tail, AppearanceWriter& out) {
    constexpr std::array<const char*, 4> kTintNames{"red", "green", "blue", "alpha"};
    out.add<double>("samples", static_cast<double>(tail.samples));
    out.add("sampleInterval", tail.interval);
    out.add("taper", tail.width);
    for (std::size_t i = 0; i < kTintNames.size(); ++i) out.add(kTintNames[i], tail.tint[i]);
    out.add_if_unusual("least distance", tail.least_distance, 0.0);
    out.add_if_unusual("lifetime", tail.most_seconds, kEndless);
    out.add_if_unusual("following its particle", tail.follows_particle, true);
}

void add_strip(const StripSpec& strip, AssetNamer& assets, AppearanceWriter out) {
    out.add_text("texture", strip.texture ? assets.image(*strip.texture) : "none");
    out.add("width", strip.width);
    out.add_if_unusual("tiling", strip.tiles, false);
    add_material(strip.material, out);
    if (strip.tail) add_tail(*strip.tail, out);
}

void add_sound(const SoundSpec& sound, AssetNamer& assets, AppearanceWriter out) {
    if (!sound.source) return;
    out.add_text("src", assets.sound(*sound.source));
    out.add("volume", sound.volume);
    out.add("probability", sound.probability);
    out.add("cooldownMs", sound.cooldown_ms);
    out.add<double>("maxVoices", static_cast<double>(sound.max_voices));
    out.add_if_unusual("detuneCents", sound.detune_cents, {});
    out.add_if_unusual("startOffsetMs", sound.start_offset_ms, {});
    out.add("gainFrom", sound.gain_from);
    out.add_if_unusual("refDistance", sound.reference_distance, 0.0);
    out.add("rolloff", sound.rolloff);
    out.add("panning", sound.panning);
}

}  // namespace

std::string short_hash(std::string_view bytes) {
    return AssetRef::of(bytes).hex().substr(0, 12);
}

std::string AssetNamer::image(const AssetRef& ref) {
    return name(ref, describe_image);
}

std::string AssetNamer::sound(const AssetRef& ref) {
    return name(ref, describe_sound);
}

std::string AssetNamer::name(const AssetRef& ref, Describe describe) {
    std::string& name = known_[ref.text()];
    if (name.empty()) name = describe(document_.assets().at(ref).asset.bytes(), document_.limits());
    return named_[ref.text()] = name;
}

Appearance appearance_of(const EmitterModel& emitter, const Motion& motion, AssetNamer& assets) {
    Appearance appearance;
    if (motion.born == 0) return appearance;
    if (emitter.draws_sprites) add_sprites(emitter, assets, {appearance, "sprite"});
    for (std::size_t i = 0; i < emitter.strips.size(); ++i) {
        const StripSpec& strip = emitter.strips[i];
        add_strip(strip, assets, {appearance, fmt::format("{} {}", strip.tail ? "trail" : "ribbon", i)});
    }
    for (std::size_t i = 0; i < emitter.sounds.size(); ++i)
        add_sound(emitter.sounds[i], assets, {appearance, fmt::format("sound {}", i)});
    if (emitter.full_radius && !emitter.sounds.empty())
        AppearanceWriter(appearance, "sound").add("full radius", *emitter.full_radius);
    return appearance;
}

}  // namespace nebula::golden

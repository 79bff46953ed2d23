#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "libnebula/effect/readers.hpp"
#include "libnebula/effect/sound.hpp"
#include "libnebula/effect/strip.hpp"

namespace nebula {
namespace {

using namespace contracts;

Material read_strip_material(const Fields& fields, const EmitterSpec& spec) {
    constexpr std::string_view kSuffix = "Blending";
    const std::string_view mode = kStripBlendModes.at(fields.choice("blending"));
    Material material = plain_material(mode.substr(0, mode.size() - kSuffix.size()));
    if (mode == "NoBlending") material.blending = Material::Blending::off;
    material.is_plain = spec.has_kind();
    material.tests_depth = fields.boolean("depthTest");
    material.writes_depth = fields.boolean("depthWrite");
    material.has_soft_edge = fields.boolean("softEdge");
    material.smoothing = std::max(static_cast<std::uint32_t>(fields.whole_number("smoothing", 0, 1e6)), 1U);
    return material;
}

Tail read_tail(const Fields& fields) {
    const auto towards = [](double end) { return modules::Curve{{{0, 1}, {1, end}}}; };
    return {static_cast<std::size_t>(fields.whole_number("trailLength", 2, 4096)),
            fields.amount("sampleInterval"),

            towards(fields.amount("tailWidth")),
            {towards(1), towards(1), towards(1), towards(fields.amount("tailAlpha"))}};
}

StripSpec read_strip(const Fields& fields, const EmitterSpec& spec) {
    const bool is_trail = &fields.type() == &kTrailRenderer;
    StripSpec strip{is_trail ? std::optional(read_tail(fields)) : std::nullopt,
                    fields.amount("width"),
                    asset_in(fields.raw("texture")),
                    fields.pointer(),
                    read_strip_material(fields, spec),
                    kStripUvModes.at(fields.choice("uv")) == "tile"};
    if (!is_trail && !spec.sprite.has_colour && strip.material.blend.only_adds_light()) {
        fields.found().push_back(
            diagnose(codes::kNotDrawn,
                     "with no Color behaviour a ribbon is black, as in three-nebula, and adds no light",
                     "add a Color behaviour", fields.pointer()));
    }
    return strip;
}

// An old effect may have a key of this name for its own use.
bool is_ours(const Json& list) {
    const auto has_type = [](const Json& item) { return find_member(&item, "type") != nullptr; };
    return list.is_array() && (list.empty() || std::any_of(list.begin(), list.end(), has_type));
}

}  // namespace

void read_renderers(const Fields& emitter, EmitterSpec& spec) {
    if (!emitter.is_set("renderers")) return;
    if (!spec.has_kind() && !is_ours(*emitter.raw("renderers"))) {
        return emitter.report(codes::kKeyIgnored, "renderers",
                              "this is not a list of objects with a type, so it is ignored",
                              R"(write a list such as [{"type": "sprite"}, {"type": "trail"}])");
    }
    // A Lempo file's own trail is part of its sprite renderer.
    const auto own_strips = std::exchange(spec.strips, {});
    bool has_sprites = false;
    for (const Fields& item : emitter.items("renderers", kTyped)) {
        const Type* type = item.type("type", kRenderers, "renderer");
        if (type == &kSpriteRenderer && !std::exchange(has_sprites, true))
            spec.strips.insert(spec.strips.end(), own_strips.begin(), own_strips.end());
        if (type == &kRibbonRenderer || type == &kTrailRenderer)
            spec.strips.push_back(std::make_shared<StripSpec>(read_strip(item.as(*type), spec)));
        if (type == &kSoundRenderer) spec.sounds.push_back(read_sound(item.as(*type)));
    }
    spec.draws_sprites &= has_sprites;
}

}  // namespace nebula

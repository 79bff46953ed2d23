// Godot 4's text formats. SpriteFrames hold no pivot or blend mode, so a scene has those.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libnebula/atlas/engines.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula::atlas {
namespace {

// The values of CanvasItemMaterial.BlendMode.
constexpr int kMix = 0, kAdd = 1, kPremultiplied = 4;

// Godot's strings have JSON's escapes.
std::string godot_string(std::string_view text) {
    std::string out;
    append_json_string(out, text);
    return out;
}

std::string atlas_texture(const Layout& layout, const Clip& clip, const Frame& frame, std::size_t id) {
    const auto& [page, place] = layout.cell_of(frame);
    return fmt::format(
        "\n[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\natlas = ExtResource(\"page_{}\")\n"
        "region = Rect2({}, {}, {}, {})\nmargin = Rect2({}, {}, {}, {})\n",
        id, page, place.x, place.y, place.width, place.height, frame.left, frame.top,
        clip.facts.size.width - place.width, clip.facts.size.height - place.height);
}

std::string sprite_frames(const Layout& layout) {
    std::string text = "[gd_resource type=\"SpriteFrames\" format=3]\n; " + kNotice + "\n\n";
    for (std::size_t page = 0; page < layout.pages.size(); ++page) {
        text += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"page_{}\"]\n",
                            godot_string(page_image_name(layout.options, page)), page);
    }
    std::string animations;
    std::size_t id = 0;
    for (const Clip& clip : layout.clips) {
        std::string frames;
        for (const Frame& frame : clip.frames) {
            frames += fmt::format("{}\n{{\"duration\": 1.0, \"texture\": SubResource(\"frame_{}\")}}",
                                  frames.empty() ? "" : ",", id);
            text += atlas_texture(layout, clip, frame, id++);
        }
        animations +=
            fmt::format("{}{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:.4f}\n}}",
                        animations.empty() ? "" : ", ", frames, clip.facts.repeats, godot_string(clip.name),
                        clip.facts.fps);
    }
    return text + fmt::format("\n[resource]\nanimations = [{}]\n", animations);
}

std::string node_name(std::string name, std::set<std::string>& taken) {
    const auto is_reserved = [](char c) {
        return std::string_view(".:@/\"%").find(c) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), is_reserved, '_');
    while (!taken.insert(name).second) name += '_';
    return godot_string(name);
}

std::string sprite_node(const Layout& layout, const Clip& clip, const std::string& name) {
    const int painted = layout.options.alpha == AlphaKind::straight ? kMix : kPremultiplied;
    // Adding multiplies by alpha, which premultiplied light lacks.
    const int blend = clip.facts.is_additive && painted == kMix ? kAdd : painted;
    const Pivot pivot = pivot_of(clip.facts);
    return fmt::format(
        "\n[node name={0} type=\"AnimatedSprite2D\" parent=\".\"]\nmaterial = SubResource(\"blend_{1}\")\n"
        "scale = Vector2({2:g}, {2:g})\nsprite_frames = ExtResource(\"frames\")\nanimation = &{3}\n"
        "autoplay = {3}\ncentered = false\noffset = Vector2({4:.2f}, {5:.2f})\n",
        name, blend, 1 / layout.scale(), godot_string(clip.name), -pivot.x, -pivot.y);
}

std::string scene(const Layout& layout) {
    std::string text = fmt::format(
        "[gd_scene format=3]\n; {}\n\n[ext_resource type=\"SpriteFrames\" path={} id=\"frames\"]\n", kNotice,
        godot_string(layout.options.name + ".tres"));
    for (const int blend : {kMix, kAdd, kPremultiplied})
        text += fmt::format(
            "\n[sub_resource type=\"CanvasItemMaterial\" id=\"blend_{0}\"]\nblend_mode = {0}\n", blend);
    text += "\n[node name=\"Effects\" type=\"Node2D\"]\n";
    std::set<std::string> taken;
    for (const Clip& clip : layout.clips) text += sprite_node(layout, clip, node_name(clip.name, taken));
    return text;
}

}  // namespace

void write_godot(const Layout& layout, const AtlasSink& write) {
    write(layout.options.name + ".tres", sprite_frames(layout));
    write(layout.options.name + ".tscn", scene(layout));
}

}  // namespace nebula::atlas

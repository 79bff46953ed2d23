// TexturePacker's two forms: a hash for each page, and the one list of all pages that Phaser takes.
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/atlas/engines.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula::atlas {
namespace {

// For each page, its frames by name.
std::vector<Json::object_t> frames_by_page(const Layout& layout) {
    std::vector<Json::object_t> pages(layout.pages.size());
    for (const Clip& clip : layout.clips) {
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            const Frame& frame = clip.frames[i];
            const Cell& cell = layout.cell_of(frame);
            pages[cell.page].emplace_back(frame_name(clip.name, i),
                                          describe_frame(cell.place, frame.left, frame.top, clip.facts));
        }
    }
    return pages;
}

std::vector<std::string> frame_names(const Clip& clip) {
    std::vector<std::string> names(clip.frames.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = frame_name(clip.name, i);
    return names;
}

Json describe_page(const Layout& layout, std::size_t page) {
    return describe_image(kAtlasMark, page_image_name(layout.options, page), layout.pages[page],
                          layout.options.alpha, layout.scale());
}

// PixiJS finds an animation's frames only on its own page.
Json animations_within(const Layout& layout, std::size_t page) {
    Json::object_t animations;
    for (const Clip& clip : layout.clips) {
        const auto is_here = [&](const Frame& frame) { return layout.cell_of(frame).page == page; };
        if (std::all_of(clip.frames.begin(), clip.frames.end(), is_here))
            animations.emplace_back(clip.name, frame_names(clip));
    }
    return animations;
}

// What the first page's `meta` tells of the whole atlas.
Json describe_atlas(const Layout& layout) {
    Json others = Json::array();
    for (std::size_t page = 1; page < layout.pages.size(); ++page)
        others.push_back(page_description_name(layout.options, page));
    Json::object_t effects;
    for (const Clip& clip : layout.clips) {
        effects.emplace_back(clip.name, describe_flipbook(clip.facts));
        effects.back().second["frames"] = frame_names(clip);
    }
    return {{"related_multi_packs", std::move(others)}, {"effects", std::move(effects)}};
}

Json phaser_animation(const Layout& layout, const Clip& clip) {
    Json frames = Json::array();
    for (const std::string& name : frame_names(clip))
        frames.push_back({{"key", layout.options.name}, {"frame", name}});
    return {{"key", clip.name},
            {"type", "frame"},
            {"frames", std::move(frames)},
            {"frameRate", clip.facts.fps},
            {"repeat", clip.facts.repeats ? -1 : 0},
            {"hideOnComplete", true},
            {"blendMode", clip.facts.is_additive ? "ADD" : "NORMAL"},
            {"scale", 1 / layout.scale()}};
}

}  // namespace

void write_pages(const Layout& layout, const AtlasSink& write) {
    std::vector<Json::object_t> frames = frames_by_page(layout);
    for (std::size_t page = 0; page < layout.pages.size(); ++page) {
        Json meta = describe_page(layout, page);
        if (page == 0) meta.update(describe_atlas(layout));
        const Json description = {{"frames", std::move(frames[page])},
                                  {"animations", animations_within(layout, page)},
                                  {"meta", std::move(meta)}};
        write(page_description_name(layout.options, page), write_json(description, kCompactJson));
    }
}

void write_phaser(const Layout& layout, const AtlasSink& write) {
    Json textures = Json::array();
    for (Json::object_t& frames : frames_by_page(layout)) {
        Json texture = describe_page(layout, textures.size());
        for (auto& [name, frame] : frames) {
            frame["filename"] = name;
            texture["frames"].push_back(std::move(frame));
        }
        textures.push_back(std::move(texture));
    }
    Json animations = Json::array();
    for (const Clip& clip : layout.clips) animations.push_back(phaser_animation(layout, clip));
    const std::string& name = layout.options.name;
    write(name + ".phaser.json", write_json(Json::object({{"textures", std::move(textures)}}), kCompactJson));
    write(name + ".anims.json",
          write_json(Json::object({{"app", kAtlasMark}, {"anims", std::move(animations)}}), kCompactJson));
}

}  // namespace nebula::atlas

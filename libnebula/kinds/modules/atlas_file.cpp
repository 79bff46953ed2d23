// Reads the JSON files of TexturePacker, PixiJS and Phaser.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/asset_collector.hpp"
#include "libnebula/kinds/modules/frame_sheet.hpp"

namespace nebula::modules {
namespace {

const std::string* text_in(const Json* object, std::string_view key) {
    const Json* value = find_member(object, key);
    return value != nullptr ? value->get_ptr<const std::string*>() : nullptr;
}

// A name in an atlas starts at that file's folder.
std::string beside(const std::string& atlas, const std::string& name) {
    if (name.starts_with('/') || is_remote(name) || is_data_uri(name)) return name;
    return atlas.substr(0, atlas.find_last_of("/\\", atlas.find('?')) + 1) + name;
}

// A stranger's effect may name any file, so no message shows a part of one.
[[noreturn]] void fail_no_atlas(const std::string& path, std::string_view cause) {
    fail(codes::kBadFrame, fmt::format("\"{}\" is no atlas: {}", clip(path, 100), cause),
         "name a .json file of nebula-atlas, nebula-step --sheet or TexturePacker");
}

class AtlasFiles {
public:
    AtlasFiles(const AssetResolver& files, const Json& emitter)
        : files_(files),
          animation_(text_in(&emitter, "animation")),
          has_texture_(is_truthy(find_member(&emitter, "texture"))) {}

    Json pages_of(const std::string& path) && {
        const Json first = add_file(path);
        const Json* others = find_member(find_member(&first, "meta"), "related_multi_packs");
        for (std::size_t i = 0; others != nullptr && others->is_array() && i < others->size(); ++i) {
            if (const auto* name = (*others)[i].get_ptr<const std::string*>()) add_file(beside(path, *name));
        }
        // With no frame at all, reading reports the animation.
        if (pages_.empty()) set_member(pages_.emplace_back(Json::object()), "frames", Json::array());
        return std::move(pages_);
    }

private:
    Json read(const std::string& path) const {
        if (!to_lower(path.substr(0, path.find('?'))).ends_with(".json"))
            fail_no_atlas(path, "it is no .json file");
        const std::optional<Asset> file = files_.resolve_atlas(path);
        if (!file) {
            fail(codes::kAssetMissing, fmt::format("the atlas \"{}\" was not found; looked in {}",
                                                   clip(path, 100), join(files_.places(), ", ")));
        }
        try {
            return read_text(SourceText(FileContent::borrow(file->bytes())), {});
        } catch (const Error& error) {
            fail_no_atlas(path,
                          fmt::format("its JSON is broken at line {}", error.diagnostics().front().line));
        }
    }

    Json add_file(const std::string& path) {
        Json atlas = read(path);
        const Json* textures = find_member(&atlas, "textures");
        if (textures != nullptr && textures->is_array()) {
            for (const Json& page : *textures)
                add_page(path, text_in(&page, "image"), find_member(&page, "frames"));
        } else {
            add_page(path, text_in(find_member(&atlas, "meta"), "image"), find_member(&atlas, "frames"));
        }
        return atlas;
    }

    // One with no frame of the animation is left out, and so is its image.
    void add_page(const std::string& path, const std::string* image, const Json* frames) {
        const bool takes_texture = std::exchange(has_texture_, false);
        if (frames == nullptr || !frames->is_structured() || frames->empty())
            fail_no_atlas(path, "it has no frames");
        if (image == nullptr && !takes_texture) fail_no_atlas(path, "it names no image");
        Json page = Json::object();
        if (!takes_texture) set_member(page, "image", beside(path, *image));
        Json wanted = wanted_frames(*frames);
        if (wanted.empty() && !takes_texture) return;
        set_member(page, "frames", std::move(wanted));
        pages_.push_back(std::move(page));
    }

    Json wanted_frames(const Json& frames) const {
        Json wanted = Json::array();
        for (const auto& entry : frames.items()) {
            const std::string* filename = text_in(&entry.value(), "filename");
            const std::string& name = filename != nullptr ? *filename : entry.key();
            if (animation_ != nullptr && !animation_->empty() && !is_frame_of(name, *animation_)) continue;
            Json frame = Json::object();
            set_member(frame, "filename", name);
            for (const std::string_view key : {"frame", "rotated", "spriteSourceSize", "sourceSize"}) {
                if (const Json* value = find_member(&entry.value(), key)) set_member(frame, key, *value);
            }
            wanted.push_back(std::move(frame));
        }
        return wanted;
    }

    const AssetResolver& files_;
    const std::string* animation_;
    bool has_texture_;  // and no page has taken it yet
    Json pages_ = Json::array();
};

}  // namespace

void take_in_atlas(Json& emitter, const std::string& pointer, Preparation& preparation) {
    const std::string* path = text_in(&emitter, "frames");
    if (path == nullptr || preparation.files == nullptr) return;
    const std::string at = pointer + "/frames";
    Json pages;
    try {
        pages = AtlasFiles(*preparation.files, emitter).pages_of(std::string(trim(*path)));
    } catch (const Error& error) {
        Diagnostic fault = error.diagnostics().front();
        fault.pointer = at;
        throw Error(std::move(fault));
    }
    for (std::size_t page = 0; page < pages.size(); ++page)
        preparation.asset_origins.emplace(child_pointer(at + "/textures", page) + "/image", at);
    Json frames = Json::object();
    set_member(frames, "textures", std::move(pages));
    set_member(emitter, "frames", std::move(frames));
}

}  // namespace nebula::modules

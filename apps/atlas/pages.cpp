#include "apps/atlas/pages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& file, std::string_view text) {
    constexpr std::size_t kLongestDescription = 16 << 20;
    return is_plain_file(file) && read_start(file, kLongestDescription).find(text) != std::string::npos;
}

}  // namespace

void PageFiles::add(const std::string& name, std::string_view bytes) {
    files_.add_inside(folder_of(flags_.folder / name), name, bytes);
    paths_.push_back(flags_.folder / name);
}

bool PageFiles::has(const fs::path& file) const {
    return std::find(paths_.begin(), paths_.end(), file) != paths_.end();
}

std::set<fs::path> PageFiles::earlier_pages() const {
    std::set<fs::path> found;
    AtlasOptions earlier = flags_.atlas;
    for (std::size_t page = 0;; ++page) {
        const fs::path description = flags_.folder / page_description_name(earlier, page);
        if (!holds(description, kAtlasMark)) return found;
        found.insert(description);
        for (const ImageFormat format : {ImageFormat::png, ImageFormat::webp}) {
            earlier.format = format;
            const std::string image = page_image_name(earlier, page);
            if (holds(description, write_json(image, kCompactJson))) found.insert(flags_.folder / image);
        }
    }
}

void PageFiles::commit() {
    const std::set<fs::path> earlier = earlier_pages();
    for (const fs::path& path : paths_) {
        sources_.check_not_among(path);
        // The user named none of these files, and may well have a game.css.
        if (is_present(path) && !earlier.contains(path) && !holds(path, kAtlasMark)) {
            fail(codes::kOutputConflict, path.string() + " is no part of an atlas, and would be replaced",
                 "choose another name with -o, or delete that file");
        }
    }
    for (const fs::path& path : earlier) {
        if (!has(path) && !sources_.has(path) && is_present(path)) files_.remove(path);
    }
    files_.commit();
}

std::vector<fs::path> PageFiles::left_over() const {
    std::vector<fs::path> found;
    for (const char* suffix : {".phaser.json", ".anims.json", ".three.js", ".css", ".tres", ".tscn"}) {
        const fs::path file = flags_.folder / (flags_.atlas.name + suffix);
        if (!has(file) && holds(file, kAtlasMark)) found.push_back(file);
    }
    return found;
}

}  // namespace nebula::cli

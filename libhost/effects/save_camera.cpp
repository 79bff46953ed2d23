#include "libhost/effects/save_camera.hpp"

#include <nlohmann/json.hpp>

#include <iterator>

#include "libbundle/text_patch.hpp"
#include "libhost/effects/find_config.hpp"
#include "libhost/files/output_files.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/glob.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

fs::path new_config_for(const fs::path& folder) {
    const fs::path working = identity_of(".");
    return (lies_in(folder, working) ? working : folder) / kConfigFileName;
}

// A glob has no escapes. A class of one character matches that alone, but braces are expanded even there, and
// so get a wildcard. Without a slash a glob would match in every folder.
std::string glob_for(const std::string& path) {
    const bool is_anchored = path.find('/') != std::string::npos && !path.starts_with('!');
    std::string glob = is_anchored ? "" : "/";
    for (const char c : path) {
        if (c == '*' || c == '?' || c == '[') {
            glob += {'[', c, ']'};
        } else {
            glob += c == '{' || c == '}' || c == '\\' ? '?' : c;
        }
    }
    return glob;
}

// Of the sections that match, the last one wins.
bool is_overridden(const Json& sections, const std::string& glob, const std::string& path) {
    for (auto later = std::next(sections.find(glob)); later != sections.end(); ++later) {
        if (later->contains("camera") && Glob(later.key()).matches(path)) return true;
    }
    return false;
}

Json with_camera(Json config, const std::string& path, const Json& camera) {
    const std::string glob = glob_for(path);
    Json& sections = config["effects"];
    sections[glob]["camera"] = camera;
    if (is_overridden(sections, glob, path)) {
        Json own = std::move(sections[glob]);
        sections.erase(glob);
        sections[glob] = std::move(own);
    }
    return config;
}

}  // namespace

fs::path save_camera(const fs::path& effect, const Json& camera, const OpenOptions& options) {
    const Limits& limits = options.document.limits;
    const fs::path& folder = options.projects.real_folder(folder_of(effect));
    const fs::path& found = options.projects.config_in(folder, limits).file;
    fs::path file = found.empty() ? new_config_for(folder) : found;
    const std::string path =
        (folder / effect.filename()).lexically_relative(file.parent_path()).generic_string();

    std::string text;
    if (found.empty()) {
        text = write_json(with_camera(Json::object(), path, camera), kReadableJson);
    } else {
        const SourceText saved(FileContent(read_file(file, contracts::kDocumentBytesLimit, limits)));
        const PatchRefusal refusal{"cannot rewrite " + file.filename().string(), "edit its camera by hand"};
        text = patch_text(saved, limits, with_camera(read_text(saved, limits), path, camera), refusal);
    }
    read_config(text);  // throws before a config that would be refused is written

    OutputFiles output(Replacing::sources);
    output.add(file, text);
    output.commit();
    return file;
}

}  // namespace nebula

#include "libhost/effects/lempo_images.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libbundle/manifest.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/assets/asset_path.hpp"
#include "libnebula/core/data_uri.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/asset_collector.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/document/document_state.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// A name is read as a URL first, and then as it is written. The copy keeps the name of the file that was
// read.
fs::path path_for(std::string_view name, const std::vector<fs::path>& sources) {
    fs::path written = plain_path(std::string(name));
    const auto is_it = [&](const fs::path& source) { return source.filename() == written.filename(); };
    if (std::any_of(sources.begin(), sources.end(), is_it)) return written;
    return plain_path(percent_decode(name.substr(0, name.find_first_of("?#"))));
}

bool is_found_from(const fs::path& folder, std::string_view name, const Asset& image, const Limits& limits) {
    try {
        const std::optional<Asset> found = DirectoryResolver(folder, {}, limits).resolve_path(name);
        return found && found->ref() == image.ref();
    } catch (const Error&) {
        return false;
    }
}

fs::path real_path(const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path));
}

// Models, and the textures of materials and trails, are no assets.
Diagnostics warn_of_other_files(const Json& document, const fs::path& folder, const std::string& pointer) {
    Diagnostics warnings;
    for (const std::string place : {"/models/file", "/emitter/material/texture", "/emitter/trails/texture"}) {
        const Json* value = &document;
        for (const std::string_view key : split(std::string_view(place).substr(1), '/'))
            value = find_member(value, key);
        const auto* name = value != nullptr ? value->get_ptr<const std::string*>() : nullptr;
        if (name == nullptr || name->empty()) continue;
        if (!may_name_drive(*name) && is_present(folder / plain_path(*name))) continue;
        warnings.push_back(diagnose(codes::kAssetMissing,
                                    fmt::format("\"{}\" is not in {}: only the images of states are copied",
                                                clip(*name, 100), folder.string()),
                                    "copy it there", pointer + place));
        warnings.back().severity = Severity::warning;
    }
    return warnings;
}

}  // namespace

Diagnostics LempoImageCopier::copy(const OpenedEffect& effect, const fs::path& file, OutputFiles& output) {
    if (is_stream(file)) return {};
    const DocumentState& document = state_of(effect.document);
    const fs::path folder = folder_of(file);
    const Json& emitters = document.effect().at("emitters");
    Diagnostics warnings;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        const std::string pointer = child_pointer("/emitters", i);
        for (const auto& [name, value] : emitters[i].at("images").get_ref<const Json::object_t&>()) {
            // What is no ref was not found, and has had its warning.
            const std::string* ref = ref_text(value);
            const std::optional<AssetRef> parsed = ref != nullptr ? AssetRef::parse(*ref) : std::nullopt;
            if (!parsed || is_data_uri(name) || is_remote(name)) continue;
            const Asset& image = document.assets().at(*parsed).asset;
            if (is_found_from(folder, trim(name), image, document.limits())) continue;
            const fs::path path = path_for(trim(name), effect.sources);
            const std::string at = child_pointer(pointer + "/images", name);
            document.placing_errors([&] { copy_one(image, path, file, at, output); });
        }
        append(warnings, warn_of_other_files(emitters[i].at("effect"), folder, pointer + "/effect"));
    }
    // A ref under a key of the author's own is an asset too, and stays a ref.
    const auto is_in_document = [](const std::string& at) {
        return at.find("/effect/") != std::string::npos;
    };
    for (const auto& [ref, use] : document.assets()) {
        if (std::any_of(use.pointers.begin(), use.pointers.end(), is_in_document))
            output.add_inside(folder, asset_entry_name(ref), use.asset.bytes());
    }
    return document.placed(std::move(warnings));
}

void LempoImageCopier::copy_one(const Asset& image, const fs::path& name, const fs::path& file,
                                const std::string& pointer, OutputFiles& output) {
    const fs::path folder = folder_of(file);
    const fs::path target = real_path(folder / name);
    const fs::path within = target.lexically_relative(real_path(folder));
    std::error_code error;
    if (within.empty() || *within.begin() == "..") {
        if (fs::file_size(target, error) == image.bytes().size() &&
            read_file(target, contracts::kBundleBytesLimit, {}) == image.bytes())
            return;
        fail(codes::kOutputConflict,
             fmt::format("this image belongs at {}, outside the output's folder", system_spelling(target)),
             fmt::format("copy it there first, or use {} or {}", option_name("in_place"),
                         option_name("to_bundle()")),
             pointer);
    }
    const std::lock_guard lock(mutex_);
    const auto claim = claimed_.find(target);
    const bool is_taken = claim != claimed_.end()
                              ? claim->second != image.ref()
                              : fs::exists(fs::symlink_status(target, error)) || target == real_path(file);
    if (is_taken) {
        fail(codes::kOutputConflict,
             fmt::format("this image would replace {}, which is a different file", (folder / name).string()),
             "choose another folder, or rename one of the two", pointer);
    }
    claimed_.emplace(target, image.ref());
    output.add_inside(folder, name, image.bytes());
}

}  // namespace nebula

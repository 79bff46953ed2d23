#include "libhost/effects/passing_over.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <initializer_list>

#include "libhost/effects/web_folders.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/source_text.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/document/script_outline.hpp"
#include "nebula/document.hpp"
#include "nebula/verify.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

bool name_ends_with(const fs::path& file, std::initializer_list<std::string_view> endings) {
    const std::string name = to_lower(file.filename().string());
    return std::any_of(endings.begin(), endings.end(),
                       [&](std::string_view end) { return name.ends_with(end); });
}

PassedOver quietly(std::string reason) {
    return {diagnose(codes::kPassedOver, std::move(reason))};
}

PassedOver as_lost(const Code& code, std::string message, const std::string& remedy) {
    return {diagnose(code, std::move(message), remedy + ", or leave it out with " + option_name("exclude")),
            true};
}

// Nothing in such a file says what it was.
std::optional<PassedOver> pass_over_lost(std::string_view text, bool may_be_empty) {
    using namespace std::string_view_literals;
    if (text.starts_with(kLfsPointerStart)) {
        return as_lost(codes::kLfsPointer, "this is a Git LFS pointer, so what it stands for was not read",
                       kLfsFix);
    }
    if (text.find_first_not_of("\0 \t\r\n"sv) != std::string_view::npos) return std::nullopt;
    if (text.find('\0') != std::string_view::npos)
        return as_lost(codes::kEmptyFile, "this file is all NUL bytes, so an effect may be lost",
                       "restore the file");
    if (may_be_empty) return std::nullopt;
    return as_lost(codes::kEmptyFile, "this file is empty, so an effect may be lost", "restore the file");
}

bool lies_in_build_folder(const fs::path& file) {
    const fs::path folder = folder_of(file).lexically_normal();
    return has_build_name(folder) || has_build_name(folder.parent_path());
}

// Another program's data may have a list of that name. One entry that looks like ours makes it an effect.
bool has_foreign_emitters(const Json& value) {
    const Json* emitters = find_member(&value, "emitters");
    if (emitters == nullptr || !emitters->is_array() || emitters->empty()) return false;
    return std::none_of(emitters->begin(), emitters->end(), [](const Json& emitter) {
        return emitter.contains("rate") || emitter.contains("initializers") ||
               emitter.contains("behaviours") || emitter.contains("kind") || emitter.contains("spawn");
    });
}

// An app's own state, such as {emitters: [], selected: null}.
bool is_app_state(const Json& value) {
    const Json* emitters = find_member(&value, "emitters");
    if (emitters == nullptr || !emitters->empty()) return false;
    const auto fields = contracts::kEffect.fields;
    const auto is_there = [&](const contracts::Field& field) { return value.contains(field.name); };
    return static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), is_there)) < value.size();
}

std::optional<PassedOver> pass_over_value(const fs::path& file, const Json& value) {
    if (is_script_name(file) && is_app_state(value)) return quietly("not an effect");
    if (!has_foreign_emitters(value)) return std::nullopt;
    return PassedOver{diagnose(codes::kPassedOver,
                               "none of this file's emitters is a particle emitter, so it was passed over",
                               "if it is an effect, name it to see its faults; otherwise leave it out with " +
                                   option_name("exclude")),
                      true};
}

std::optional<PassedOver> pass_over_json(const fs::path& file, const SourceText& source) {
    if (!may_be_effect(source.text())) return quietly("not an effect");
    return pass_over_value(file, read_text(source, {}));
}

std::optional<PassedOver> pass_over_script(const fs::path& file, std::string_view text) {
    const bool mentions_effect = text.find("emitter") != std::string_view::npos || may_be_effect(text);
    const ScriptOutline outline = mentions_effect ? outline_script(text) : ScriptOutline();
    if (outline.is_meant_as_effect) return std::nullopt;
    if (!outline.effect_at) return quietly("not an effect");
    if (outline.is_minified || name_ends_with(file, {".min.js"}) || lies_in_build_folder(file))
        return quietly("a built script");
    Diagnostic note =
        diagnose(codes::kPassedOver, "this is app code, so the effect inside it was passed over",
                 "move the effect to a file of its own and import that, or leave this one out with " +
                     option_name("exclude"));
    PlaceFinder(text).place(note, *outline.effect_at);
    return PassedOver{std::move(note), true};
}

}  // namespace

FolderRole role_of(const fs::path& folder, FolderRole outer) {
    if (outer != FolderRole::sources || !is_build_folder(folder)) return outer;
    return holds_built_site(folder) ? FolderRole::built_site : FolderRole::build;
}

bool is_bundle_name(const fs::path& file) {
    return name_ends_with(file, {".nebula"});
}

bool is_json_name(const fs::path& file) {
    return name_ends_with(file, {".json", ".jsonc", ".json5"});
}

bool is_script_name(const fs::path& file) {
    return name_ends_with(file,
                          {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".vue", ".svelte"});
}

std::optional<PassedOver> pass_over_by_place(const fs::path& file, FolderRole role) {
    if (name_ends_with(file, {kGoldenSuffix})) return quietly("a golden");
    if (name_ends_with(file, {".d.ts", ".d.mts", ".d.cts"})) return quietly("not an effect");
    if (role != FolderRole::sources && is_script_name(file)) return quietly("a built script");
    if (role == FolderRole::built_site) return quietly("part of a built site");
    return std::nullopt;
}

std::optional<PassedOver> pass_over_by_content(const fs::path& file) {
    if (is_bundle_name(file) || is_folder(file)) return std::nullopt;
    try {
        const SourceText source(map_file(file, contracts::kBundleBytesLimit, {}));
        const bool is_script = is_script_name(file);
        if (auto lost = pass_over_lost(source.text(), is_script)) return lost;
        return is_script ? pass_over_script(file, source.text()) : pass_over_json(file, source);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<PassedOver> pass_over_opened(const fs::path& file, const Document& document) {
    if (document.saved().is_bundle || document.saved().has_wrapper) return std::nullopt;
    return pass_over_value(file, state_of(document).effect());
}

}  // namespace nebula

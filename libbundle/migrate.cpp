#include "nebula/migrate.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>

#include "libbundle/text_patch.hpp"
#include "libbundle/written_refs.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

[[noreturn]] void refuse_in_place(std::string_view what) {
    fail(codes::kCannotRewrite, fmt::format("{} cannot rewrite {}", option_name("in_place"), what),
         "write a new file with " + option_name("in_place = false"));
}

void check_can_be_replaced(const SavedForm& saved) {
    if (saved.text == TextForm::module) refuse_in_place("a script: the result is JSON, not a module");
    if (saved.is_bundle) refuse_in_place("a bundle");
}

Diagnostic note_of_refs(const std::filesystem::path& folder) {
    return diagnose(
        codes::kNeedsResolver,
        fmt::format("textures are now refs into {}/, which need a resolver that stock "
                    "three-nebula lacks; {} avoids that",
                    (folder / "assets").lexically_normal().string(), option_name("embed_assets")));
}

// Turns a value into the text of a file.
using Serializer = std::function<std::string(const Json&, const JsonSubstitute&)>;

MigratedFile write_with(const DocumentState& document, const MigrateOptions& options,
                        const Serializer& serialize) {
    const EffectTree& tree = document.tree();
    if (document.saved().is_lempo_file) return {.text = serialize(tree.lempo_file(), {})};
    if (options.embed_assets) {
        Embedding embedding = plan_embedding(document);
        return {.text = serialize(tree.root(), embedding.data_uris), .notes = std::move(embedding.warnings)};
    }
    MigratedFile file{.text = serialize(tree.root(), {})};
    if (document.keeps_assets_as_written() || document.assets().empty()) return file;
    file.assets = asset_files(document);
    if (!document.saved().has_refs) file.notes.push_back(note_of_refs(options.folder));
    return file;
}

MigratedFile write_in_place(const DocumentState& document, const MigrateOptions& options) {
    const bool embeds = options.embed_assets && !document.assets().empty();
    if (!document.was_rewritten() && !embeds) return {};
    check_can_be_replaced(document.saved());
    const PatchRefusal refusal{option_name("in_place") + " cannot rewrite this file",
                               "write a new file with " + option_name("in_place = false")};
    return write_with(document, options, [&](const Json& value, const JsonSubstitute& substitute) {
        return patch_text(document.source(), document.limits(), value, refusal, substitute);
    });
}

MigratedFile write_anew(const DocumentState& document, const MigrateOptions& options) {
    return write_with(document, options, [](const Json& value, const JsonSubstitute& substitute) {
        return write_json(value, kReadableJson, substitute);
    });
}

// Empty when the versions are current.
std::string describe_old_version(const SavedForm& saved) {
    if (saved.version != contracts::kSchemaVersion) {
        return fmt::format("this effect is at v{}, and the current version is v{}", saved.version,
                           contracts::kSchemaVersion);
    }
    if (saved.lempo_version == contracts::kLempoVersion) return {};
    return fmt::format("this Lempo effect {}, and the current version is {}",
                       saved.lempo_version.empty() ? "has no version" : "is at " + saved.lempo_version,
                       contracts::kLempoVersion);
}

}  // namespace

Diagnostics check_version(const Document& document) {
    const std::string message = describe_old_version(document.saved());
    if (message.empty()) return {};
    const std::string fix = document.saved().text != TextForm::module
                                ? "run " + option_name("migrate() with in_place")
                                : "write it as JSON with " + option_name("migrate()");
    return {diagnose(codes::kOutdatedVersion, message, fix)};
}

MigratedFile migrate(const Document& document, const MigrateOptions& options) {
    const DocumentState& state = state_of(document);
    return state.placing_errors(
        [&] { return options.in_place ? write_in_place(state, options) : write_anew(state, options); });
}

}  // namespace nebula

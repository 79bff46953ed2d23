#include "libbundle/rewrite.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libbundle/export.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

Diagnostics write_in_style(DocumentState& document, const fs::path& file, AssetForm form,
                           const JsonStyle& style, OutputFiles& output) {
    if (document.is_lempo_file()) {
        output.add(file, write_json(document.lempo_file(), style));
        return {};
    }
    Diagnostics notes = form == AssetForm::embedded ? embed_assets(document) : Diagnostics();
    if (form == AssetForm::refs && !document.assets().empty()) {
        const fs::path folder = is_stream(file) ? "." : folder_of(file);
        add_asset_files(document, folder, output);
        if (!document.saved_with_refs()) {
            notes.push_back(diagnose(
                codes::kNeedsResolver,
                fmt::format("textures are now refs into {}/, which need a resolver that stock "
                            "three-nebula lacks; {} avoids that",
                            (folder / "assets").lexically_normal().string(), option_name("embed_assets"))));
        }
    }
    output.add(file, write_json(document.root(), style));
    return notes;
}

[[noreturn]] void refuse_in_place(std::string_view what) {
    fail(codes::kCannotRewrite, fmt::format("{} cannot rewrite {}", option_name("in_place"), what),
         "write a new file with " + option_name("in_place = false"));
}

}  // namespace

Diagnostics write_migrated(OpenedEffect& effect, const fs::path& file, AssetForm form, OutputFiles& output) {
    return write_in_style(effect.document, file, form, kReadableJson, output);
}

Diagnostics rewrite_in_place(OpenedEffect& effect, const fs::path& file, AssetForm form,
                             OutputFiles& output) {
    DocumentState& document = effect.document;
    const bool embeds = form == AssetForm::embedded && !document.assets().empty();
    if (!document.was_rewritten() && !embeds) return {};
    if (document.form() == TextForm::module) refuse_in_place("a script: the result is JSON, not a module");
    if (document.form() == TextForm::json_with_comments)
        refuse_in_place("a file with comments: they would be lost");
    if (effect.bundle) refuse_in_place("a bundle");
    return write_in_style(document, file, form, detect_json_style(document.source().text()), output);
}

}  // namespace nebula

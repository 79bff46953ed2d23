// migrate(), pack(), unpack() and verify() of the npm package.
#include <nebula/bundle.hpp>
#include <nebula/migrate.hpp>
#include <nebula/verify.hpp>

#include <algorithm>

#include "apps/wasm/pipeline/source.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula::wasm {
namespace {

std::optional<RepairOptions> take_repairs(Options& options) {
    const bool fixes = options.flag("fix").value_or(false);
    RepairOptions repairs{options.texts("fixCodes")};
    for (const std::string& code : repairs.codes)
        Options({{"fixCodes", code}}).choice("fixCodes", optional_repairs());
    if (!fixes && repairs.codes.empty()) return std::nullopt;
    return repairs;
}

void migrate_source(Options& options, Answer& answer) {
    const bool in_place = options.flag("inPlace").value_or(false);
    const std::optional<std::string> asset_form = options.choice("assetForm", {"refs", "embed"});
    const std::optional<RepairOptions> repairs = take_repairs(options);
    Document document = read_source(
        options, {.missing_asset = Severity::warning, .keep_assets_as_written = in_place && !asset_form});
    if (asset_form && document.saved().is_lempo_file)
        fail(codes::kCannotRewrite, "a Lempo file names its images by path, so assetForm has no place in it");

    answer.add_diagnostics(document.warnings());
    answer.add_diagnostics(document.healing());
    if (repairs) {
        RepairedDocument repaired = repair(std::move(document), *repairs);
        document = std::move(repaired.document);
        answer.add_diagnostics(repaired.changes);
        answer.add_diagnostics(repaired.declined);
    }
    const MigratedFile migrated =
        migrate(document, {.embed_assets = asset_form == "embed", .in_place = in_place});
    answer.add_diagnostics(migrated.notes);
    answer.add_files(migrated.assets);
    if (migrated.text) answer.set("text", *migrated.text);
}

void pack_source(Options& options, Answer& answer) {
    answer.add_file("bundle", to_bundle(read_source(options)));
}

void unpack_bundle(Options& options, Answer& answer) {
    const bool is_editable = options.flag("editable").value_or(false);
    const Limits limits = options.limits();
    options.check_all_taken();
    const std::string zip = next_argument().value_or("");
    if (!looks_like_bundle(zip) && may_be_effect(zip))
        fail(codes::kNotABundle, "this is an effect, not a bundle");
    const BundleResolver bundle = BundleResolver::from_zip(zip, limits);
    const Document document = read_bundle(bundle, {.limits = limits});
    answer.add_files(is_editable ? to_editable(document) : unpack(bundle));
}

void verify_source(Options& options, Answer& answer) {
    const VerifyOptions how{.config = read_settings(options.take("config").value_or(Json::object())),
                            .seed = options.seed(),
                            .runs = options.flag("step").value_or(true)};
    try {
        answer.add_diagnostics(verify(read_source(options, {.missing_asset = Severity::warning}), how));
    } catch (const Error& error) {
        // An effect that does not open is a finding too. Only the caller's own mistake is thrown.
        if (error.diagnostics().front().code == codes::kUsage.name) throw;
        answer.add_diagnostics(error.diagnostics());
    }
}

}  // namespace

NEBULA_EXPORT(migrate) {
    answer_function(migrate_source);
}

NEBULA_EXPORT(pack) {
    answer_function(pack_source);
}

NEBULA_EXPORT(unpack) {
    answer_function(unpack_bundle);
}

NEBULA_EXPORT(verify) {
    answer_function(verify_source);
}

}  // namespace nebula::wasm

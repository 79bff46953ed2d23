#include "apps/cli/report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libhost/files/paths.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::cli {
namespace {

ExitCode exit_code_for(const Diagnostic& diagnostic) {
    if (diagnostic.severity != Severity::error) return ExitCode::fine;
    for (const Code& code : codes::kAll) {
        if (code.name == diagnostic.code) return code.exit;
    }
    return ExitCode::invalid;
}

struct Totals {
    std::size_t done = 0;
    std::size_t outputs = 0;
    std::size_t unchanged = 0;
    std::size_t warnings = 0;
    std::size_t uses = 0;
    std::uint64_t input_bytes = 0;
    std::uint64_t output_bytes = 0;
    std::map<AssetRef, std::size_t> effects_using;
};

Totals add_up(std::span<const FileReport> reports) {
    Totals totals;
    for (const FileReport& report : reports) {
        for (const Diagnostic& found : report.diagnostics)
            totals.warnings += found.severity == Severity::warning;
        if (has_errors(report.diagnostics)) continue;
        ++totals.done;
        totals.outputs += !report.output.empty();
        totals.unchanged += !report.output.empty() && !report.changed;
        totals.input_bytes += report.input_bytes;
        totals.output_bytes += report.output_bytes;
        for (const auto& [ref, uses] : report.asset_uses) {
            totals.uses += uses;
            ++totals.effects_using[ref];
        }
    }
    return totals;
}

std::string describe_assets(const Totals& totals) {
    const std::size_t distinct = totals.effects_using.size();
    const auto shared = std::count_if(totals.effects_using.begin(), totals.effects_using.end(),
                                      [](const auto& entry) { return entry.second > 1; });
    std::string text = counted(distinct, "asset");
    if (totals.uses > distinct) text += fmt::format(" in {} uses", totals.uses);
    if (shared > 0) text += fmt::format(" ({} shared between effects)", shared);
    return text;
}

}  // namespace

std::optional<FileReport> ProjectFaults::first_report_of(const ProjectError& error,
                                                         const std::filesystem::path& input) {
    if (!seen_.emplace(error.file(), error.cause().message).second) return std::nullopt;
    std::filesystem::path file = error.file().empty() ? input : error.file();
    if (input.is_relative() && file.is_absolute()) file = file.lexically_proximate(identity_of("."));
    return FileReport{system_spelling(file), {}, {error.cause()}};
}

void note_opened(FileReport& report, const OpenedEffect& effect) {
    report.input_bytes = effect.input_bytes;
    report.sources = effect.sources;
    append(report.diagnostics, effect.document.warnings());
    for (const Diagnostic& change : effect.document.healing()) {
        if (change.severity == Severity::warning) report.diagnostics.push_back(change);
    }
    for (const auto& [ref, use] : effect.document.assets())
        report.asset_uses.emplace(ref, use.pointers.size());
}

ExitCode exit_code_for(const Diagnostics& diagnostics) {
    for (const ExitCode code : {ExitCode::usage, ExitCode::io, ExitCode::invalid, ExitCode::differs}) {
        const auto gives_code = [&](const Diagnostic& found) { return exit_code_for(found) == code; };
        if (std::any_of(diagnostics.begin(), diagnostics.end(), gives_code)) return code;
    }
    return ExitCode::fine;
}

std::optional<FileReport> finish_depfile(const Depfile& depfile, std::span<const FileReport> reports) {
    const auto has_failed = [](const FileReport& report) { return has_errors(report.diagnostics); };
    if (std::any_of(reports.begin(), reports.end(), has_failed)) return std::nullopt;
    FileReport report{depfile.path(), {}, depfile.write()};
    return report.diagnostics.empty() ? std::nullopt : std::optional(std::move(report));
}

std::string describe_accepted(std::span<const FileReport> reports) {
    std::size_t findings = 0, errors = 0;
    for (const FileReport& report : reports) {
        findings += report.accepted.size();
        for (const Diagnostic& found : report.accepted) errors += found.severity == Severity::error;
    }
    if (findings == 0) return {};
    return fmt::format(", {} in the baseline{}", counted(findings, "finding"),
                       errors > 0 ? " (" + counted(errors, "error") + ")" : "");
}

std::string summarize(std::string_view verb, std::span<const FileReport> reports,
                      std::span<const FileReport> passed_over) {
    const Totals totals = add_up(reports), unread = add_up(passed_over);
    const std::size_t warnings = totals.warnings + unread.warnings;
    const std::size_t failed = reports.size() - totals.done + passed_over.size() - unread.done;
    const bool is_lone = reports.size() == 1;
    if (is_lone && totals.done == 0) return {};

    std::string line = fmt::format("{} {}", verb, is_lone ? reports[0].path : counted(totals.done, "effect"));
    if (is_lone && totals.outputs > 0 && reports[0].output != reports[0].path)
        line += " to " + reports[0].output;
    line += ": " + byte_size(totals.input_bytes);
    if (totals.outputs > 0) line += " -> " + byte_size(totals.output_bytes);
    line += ", " + describe_assets(totals);
    if (totals.unchanged > 0)
        line += is_lone ? ", unchanged" : fmt::format(", {} unchanged", totals.unchanged);
    if (warnings > 0) line += ", " + counted(warnings, "warning");
    line += describe_accepted(reports);
    if (failed > 0) line += fmt::format("; {} failed", failed);
    return line;
}

Json to_json(const FileReport& report) {
    Json file = {{"path", report.path}, {"diagnostics", Json::array()}};
    for (const Diagnostic& diagnostic : report.diagnostics)
        file["diagnostics"].push_back(to_json(diagnostic));
    for (const Diagnostic& diagnostic : report.accepted) file["accepted"].push_back(to_json(diagnostic));
    if (!report.output.empty() && !has_errors(report.diagnostics)) {
        file["output"] = report.output;
        file["changed"] = report.changed;
    }
    if (report.add_fields) report.add_fields(file);
    return file;
}

Json to_json(std::span<const FileReport> reports) {
    Json files = Json::array();
    for (const FileReport& report : reports) files.push_back(to_json(report));
    return Json::object({{"files", std::move(files)}});
}

}  // namespace nebula::cli

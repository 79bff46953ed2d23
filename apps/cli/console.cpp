#include "apps/cli/console.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <cstdio>
#include <utility>

#include "apps/cli/repeats.hpp"
#include "libhost/files/output_files.hpp"
#include "libhost/process/process.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula::cli {
namespace {

spdlog::level::level_enum least_level_shown(const CommonOptions& options) {
    if (options.quiet) return spdlog::level::err;
    return options.verbose ? spdlog::level::debug : spdlog::level::info;
}

spdlog::level::level_enum level_of(Severity severity) {
    if (severity == Severity::error) return spdlog::level::err;
    return severity == Severity::warning ? spdlog::level::warn : spdlog::level::info;
}

void write_stdout(std::string_view text) {
    OutputFiles().add("-", text);
}

}  // namespace

Console::Console(const CommonOptions& options)
    : options_(options),
      log_(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_st>())),
      is_terminal_(stderr_is_terminal() && environment_variable("TERM") != "dumb"),
      has_colour_(is_terminal_ && environment_variable("NO_COLOR").empty()) {
    log_->set_pattern("%v");
    log_->set_level(least_level_shown(options));
}

Console::~Console() {
    clear_progress();
}

void Console::reserve_stdout() {
    if (options_.json) fail_usage("--json and an output of - both need standard output");
    stdout_is_reserved_ = true;
}

void Console::show(std::string_view file, const Diagnostic& diagnostic) {
    show_folded(file, {diagnostic, {}});
}

void Console::show(std::string_view file, const Diagnostics& diagnostics) {
    for (const Repeated& repeated : fold_repeats(diagnostics)) show_folded(file, repeated);
}

void Console::show_own_findings(const FileReport& report) {
    Diagnostics own = report.diagnostics;
    std::erase_if(own, is_about_project);
    show(report.path, own);
}

void Console::show_project_findings(std::span<const FileReport> reports) {
    for (ProjectFinding& found : fold_project_findings(reports)) {
        if (found.effects > 1) found.first.message += fmt::format(" ({} effects)", found.effects);
        show(found.path, found.first);
    }
}

void Console::show_passed_over(std::string_view file, const PassedOver& reason) {
    if (!reason.is_notable) return detail(fmt::format("passed over {}: {}", file, reason.note.message));
    if (!options_.json) show(file, reason.note);
}

void Console::show_folded(std::string_view file, const Repeated& repeated) {
    clear_progress();
    const std::string text =
        describe(file, repeated, {.has_colour = has_colour_, .lists_all = options_.verbose});
    log_->log(level_of(repeated.first.severity), spdlog::string_view_t(text));
}

void Console::result(std::string_view line) {
    if (options_.quiet || options_.json) return;
    if (stdout_is_reserved_) return note(line);
    clear_progress();
    write_stdout(printable(line) + '\n');
}

void Console::note(std::string_view line) {
    clear_progress();
    log_->log(spdlog::level::info, spdlog::string_view_t(printable(line)));
}

void Console::detail(std::string_view line) {
    if (!options_.verbose) return;
    clear_progress();
    log_->log(spdlog::level::debug, spdlog::string_view_t(printable(line)));
}

void Console::progress(std::string_view noun, std::size_t done, std::size_t total) {
    if (!is_terminal_ || options_.quiet || total < 2) return;
    fmt::print(stderr, "\r{} of {} {}\x1b[K", done, total, noun);
    shows_progress_ = true;
}

void Console::print_json(const Json& report) {
    clear_progress();
    write_stdout(write_json(report, kReadableJson));
}

void Console::clear_progress() {
    if (std::exchange(shows_progress_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace nebula::cli

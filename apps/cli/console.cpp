#include "apps/cli/console.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "apps/cli/repeats.hpp"
#include "libhost/files/output_files.hpp"
#include "libhost/process/process.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"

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

std::string_view colour_of(Severity severity) {
    if (severity == Severity::error) return "1;31";
    return severity == Severity::warning ? "1;33" : "1;36";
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
    constexpr std::size_t kUsualPlaces = 6;
    const Diagnostic& diagnostic = repeated.first;
    clear_progress();
    std::string place = printable(file);
    if (diagnostic.line != 0) place += fmt::format(":{}:{}", diagnostic.line, diagnostic.column);
    const std::string label = fmt::format("{}[{}]", name_of(diagnostic.severity), diagnostic.code);
    std::string text =
        fmt::format("{}: {}: {}", painted(place, "1"), painted(label, colour_of(diagnostic.severity)),
                    printable(diagnostic.message) + repeated.count_note());
    if (!trim(diagnostic.excerpt).empty()) {
        text += fmt::format("\n  | {}\n  | {:>{}}", printable(diagnostic.excerpt), '^',
                            diagnostic.excerpt_column);
    }
    if (!diagnostic.pointer.empty()) text += "\n  at " + printable(clip(diagnostic.pointer, 200));
    const std::string others =
        repeated.other_places(options_.verbose ? repeated.others.size() : kUsualPlaces);
    if (!others.empty()) text += "\n  also at " + printable(others);
    if (!diagnostic.fix.empty()) text += "\n  fix: " + printable(diagnostic.fix);
    log_->log(level_of(diagnostic.severity), spdlog::string_view_t(text));
}

void Console::result(std::string_view line) {
    if (options_.quiet || options_.json) return;
    clear_progress();
    if (stdout_is_reserved_) {
        log_->log(spdlog::level::info, spdlog::string_view_t(printable(line)));
    } else {
        write_stdout(printable(line) + '\n');
    }
}

void Console::detail(std::string_view line) {
    if (!options_.verbose) return;
    clear_progress();
    log_->log(spdlog::level::debug, spdlog::string_view_t(printable(line)));
}

void Console::progress(std::string_view noun, std::size_t done, std::size_t total) {
    if (!is_terminal_ || options_.quiet || total < 2) return;
    fmt::print(stderr, "\r{} of {} {}", done, total, noun);
    shows_progress_ = true;
}

void Console::print_json(const Json& report) {
    clear_progress();
    write_stdout(write_json(report, kReadableJson));
}

void Console::clear_progress() {
    if (std::exchange(shows_progress_, false)) std::fputs("\r\x1b[K", stderr);
}

std::string Console::painted(std::string_view text, std::string_view colour) const {
    return has_colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

// One character stands for one, so that a caret stays under its column.
std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const bool is_c1_control = length == 2 && text[0] == '\xc2' && (text[1] & 0xe0) == 0x80;
        const bool is_unsafe = length == 0 || is_control(text[0]) || is_c1_control;
        const std::string_view stand_in = text[0] == '\t' ? " " : "\ufffd";
        shown += is_unsafe ? stand_in : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

}  // namespace nebula::cli

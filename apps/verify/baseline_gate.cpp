#include "apps/verify/baseline_gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "apps/cli/console.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

Baseline load_baseline(const fs::path& file, const Limits& limits) {
    if (!is_present(file))
        fail(codes::kBadBaseline, file.string() + " does not exist", "record it with --update-baseline");
    const std::string text = read_file(file, contracts::kDocumentBytesLimit, limits);
    try {
        return read_baseline(text);
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostics().front();
        fail(codes::kBadBaseline,
             fmt::format("{}:{}:{}: {}", file.string(), std::max<std::size_t>(cause.line, 1),
                         std::max<std::size_t>(cause.column, 1), cause.message),
             cause.fix.empty() ? "correct it, or delete it and record it again with --update-baseline"
                               : cause.fix);
    }
}

std::size_t count_findings(const std::vector<BaselineEntry>& entries) {
    std::size_t count = 0;
    for (const BaselineEntry& entry : entries) count += entry.count;
    return count;
}

Diagnostic stale_note(const std::string& name, const std::vector<BaselineEntry>& entries, bool is_gone) {
    std::set<std::string> distinct;
    for (const BaselineEntry& entry : entries) distinct.insert(entry.code);
    const std::vector<std::string> names(distinct.begin(), distinct.end());
    return diagnose(codes::kBaselineStale,
                    fmt::format("{} {} {} that the baseline accepts: {}", name,
                                is_gone ? "is gone, and with it" : "no longer has",
                                counted(count_findings(entries), "finding"), clip(join(names, ", "), 200)),
                    "run --update-baseline, so that nothing comes back unseen",
                    child_pointer("/effects", name));
}

}  // namespace

void declare_baseline_flags(CommandLine& command, BaselineFlags& flags) {
    command.option("--baseline", "FILE", "Accept the findings that this file lists, and report only new ones",
                   [&](const std::string& text) {
                       flags.file = parse_path(text);
                       if (flags.file == "-" || is_folder(*flags.file)) fail_usage("it must be a file");
                   });
    command.flag("--update-baseline", flags.updates, "Record today's findings in that file");
}

void check_baseline_flags(const CommonOptions& common, const BaselineFlags& flags) {
    if (flags.updates && !flags.file) fail_usage("--update-baseline needs --baseline FILE");
    if (flags.file && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0)
        fail_usage("--baseline needs named inputs, not -");
}

BaselineGate::BaselineGate(fs::path file, bool updates, bool is_full_check, const Limits& limits)
    : file_(std::move(file)),
      folder_(identity_of(folder_of(file_))),
      updates_(updates),
      is_full_check_(is_full_check) {
    // `touch` is a common way to start a file, and an empty one has nothing to lose.
    const bool starts_afresh = updates && (!is_present(file_) || read_start(file_, 1).empty());
    if (!starts_afresh) stored_ = load_baseline(file_, limits);
    current_ = stored_.value_or(Baseline());
}

// An effect that is a link keeps its own name, since that is what the repository holds.
std::string BaselineGate::name_of_effect(const fs::path& path) const {
    const fs::path real =
        is_folder(path) ? identity_of(path) : identity_of(folder_of(path)) / path.filename();
    return without_controls(real.lexically_proximate(folder_).generic_string());
}

bool BaselineGate::is_gone(const std::string& name) const {
    return !unneeded_.contains(name) && !is_present(folder_ / name);
}

void BaselineGate::review(FileReport& report) {
    const std::string name = name_of_effect(report.path);
    const std::lock_guard lock(mutex_);
    std::vector<BaselineEntry>& entries = current_.effects[name];
    if (updates_) entries = baseline_entries(report.diagnostics);
    BaselineVerdict verdict = apply_baseline(entries, report.diagnostics);
    report.diagnostics = std::move(verdict.remaining);
    report.accepted = std::move(verdict.accepted);
    unneeded_[name] = std::move(verdict.unneeded);
    if (!updates_) report.sources.push_back(file_);
}

Diagnostics BaselineGate::stale_notes() {
    Diagnostics notes;
    for (const auto& [name, entries] : current_.effects) {
        if (is_gone(name)) {
            notes.push_back(stale_note(name, entries, true));
        } else if (is_full_check_ && !unneeded_[name].empty()) {
            notes.push_back(stale_note(name, unneeded_[name], false));
        }
    }
    return notes;
}

// The entries of effects that this run did not see stay, unless their files are gone.
void BaselineGate::write() {
    std::erase_if(current_.effects,
                  [&](const auto& effect) { return effect.second.empty() || is_gone(effect.first); });
    const std::string text = write_baseline(current_);
    // A file that says the same is left alone, with whatever line ends git gave it.
    const bool is_unchanged = stored_ && write_baseline(*stored_) == text;
    if (!is_unchanged) {
        OutputFiles files(Replacing::sources);
        files.add(file_, text);
        files.commit();
    }
    std::size_t findings = 0;
    for (const auto& [name, entries] : current_.effects) findings += count_findings(entries);
    summary_ = fmt::format("{} accepts {} in {}{}", file_.string(), counted(findings, "finding"),
                           counted(current_.effects.size(), "effect"), is_unchanged ? ", unchanged" : "");
}

std::optional<FileReport> BaselineGate::finish() {
    FileReport report{file_.string()};
    try {
        if (updates_) {
            write();
        } else {
            report.diagnostics = stale_notes();
        }
    } catch (const std::exception&) {
        report.diagnostics = diagnose_current_exception();
    }
    return report.diagnostics.empty() ? std::nullopt : std::optional(std::move(report));
}

}  // namespace nebula::cli

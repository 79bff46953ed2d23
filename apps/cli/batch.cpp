#include "apps/cli/batch.hpp"

#include <nlohmann/json.hpp>

#include <mutex>

#include "apps/cli/console.hpp"
#include "apps/cli/report.hpp"
#include "libnebula/core/parallel.hpp"

namespace nebula::cli {
namespace {

void make_strict(FileReport& report) {
    for (Diagnostic& diagnostic : report.diagnostics) {
        if (diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
    }
}

// Returns nothing for a file that a search found and that is no effect.
std::optional<FileReport> run_job(const Job& job, const CommonOptions& options, const Batch& batch,
                                  const Work& work) {
    const std::filesystem::path& output = batch.in_place ? job.input.path : job.output;
    FileReport report{job.input.path.string(), batch.only_checks ? "" : output.string(), job.input.problems};
    if (has_errors(report.diagnostics)) return report;
    bool is_open = false;
    try {
        OpenedEffect effect = open_effect(job.input.path, options.open);
        is_open = true;
        note_opened(report, effect);
        if (batch.only_checks) report.diagnostics = job.input.problems;
        check_not_an_asset(effect.document, output);
        OutputFiles files(batch.in_place ? Durability::synced : Durability::fast);
        append(report.diagnostics, work(effect, output, files));
        files.commit();
        report.sources = std::move(effect.sources);
        report.changed = files.changed_anything();
        report.output_bytes = files.total_bytes() > 0 ? files.total_bytes() : report.input_bytes;
    } catch (const std::exception&) {
        if (!is_open && is_something_else(job.input)) return std::nullopt;
        append(report.diagnostics, diagnose_current_exception());
    }
    if (batch.strict) make_strict(report);
    return report;
}

// The file that stands for a job's output in a depfile: for a folder, its system.json.
Depfile::Paths targets_of(const Job& job, const Batch& batch) {
    if (!batch.output || batch.reads_output) return {};
    return {batch.output->suffix.empty() ? job.output / kSystemName : job.output};
}

Depfile start_depfile(const std::vector<Job>& jobs, const CommonOptions& options, const Batch& batch) {
    if (!options.depfile.file || jobs.empty()) return {{}, {}};
    Depfile::Paths outputs;
    for (const Job& job : jobs) {
        for (std::filesystem::path& target : targets_of(job, batch)) outputs.push_back(std::move(target));
    }
    return {options.depfile, std::move(outputs)};
}

// Shows each report as soon as all those before it have been shown.
class OrderedReports {
public:
    OrderedReports(const std::vector<Job>& jobs, const CommonOptions& options, const Batch& batch,
                   Console& console, Depfile& depfile)
        : jobs_(jobs), options_(options), batch_(batch), console_(console), depfile_(depfile) {}

    void add(std::size_t job, std::optional<FileReport> report) {
        const std::lock_guard lock(mutex_);
        waiting_.emplace(job, std::move(report));
        while (auto next = waiting_.extract(shown_)) show(jobs_[shown_++], std::move(next.mapped()));
        console_.progress("files", shown_ + waiting_.size(), jobs_.size());
    }

    const std::vector<FileReport>& all() const { return reports_; }
    const std::vector<std::filesystem::path>& outputs() const { return outputs_; }

private:
    void show(const Job& job, std::optional<FileReport> report) {
        if (!report) {
            depfile_.add({}, {job.input.path});
            return console_.detail("passed over " + job.input.path.string() + ": not an effect");
        }
        depfile_.add(targets_of(job, batch_), std::exchange(report->sources, {}), report->diagnostics);
        for (const Diagnostic& diagnostic : report->diagnostics) {
            // One line is enough to say this of a whole batch.
            const bool is_repeat =
                diagnostic.code == codes::kNeedsResolver.name && std::exchange(told_of_refs_, true);
            if (!options_.json && !batch_.format && !is_repeat) console_.show(report->path, diagnostic);
        }
        if (jobs_.size() > 1 && !has_errors(report->diagnostics))
            console_.detail(summarize(batch_.verb, {&*report, 1}));
        reports_.push_back(std::move(*report));
        outputs_.push_back(job.output);
    }

    const std::vector<Job>& jobs_;
    const CommonOptions& options_;
    const Batch& batch_;
    Console& console_;
    Depfile& depfile_;
    std::mutex mutex_;
    std::map<std::size_t, std::optional<FileReport>> waiting_;
    std::size_t shown_ = 0;
    bool told_of_refs_ = false;
    std::vector<FileReport> reports_;
    std::vector<std::filesystem::path> outputs_;
};

}  // namespace

FileReport nothing_found(const CommonOptions& options, bool bundles_only) {
    const char* message = bundles_only ? "no bundle was found here" : "no effect was found here";
    return {options.inputs.front().string(),
            {},
            {diagnose(codes::kNotAnEffect, message, "-v lists the files that were passed over")}};
}

ExitCode run_batch(const CommonOptions& options, const Batch& batch, const Work& work) {
    Console console(options);
    if (batch.format || (batch.output && batch.output->target == "-")) console.reserve_stdout();
    Depfile::Paths searched_folders;
    const std::vector<Job> jobs = plan_jobs(options, batch.output, batch.bundles_only, &searched_folders);
    Depfile depfile = start_depfile(jobs, options, batch);
    depfile.add({}, searched_folders);

    OrderedReports ordered(jobs, options, batch, console, depfile);
    Threads(options.jobs).for_each(jobs.size(), [&](std::size_t i) {
        ordered.add(i, run_job(jobs[i], options, batch, work));
    });
    std::vector<FileReport> reports = ordered.all();
    if (reports.empty()) {
        reports.push_back(nothing_found(options, batch.bundles_only));
        if (!options.json && !batch.format) console.show(reports[0].path, reports[0].diagnostics.front());
    }
    const std::string summary = summarize(batch.verb, reports);
    const auto add_report = [&](FileReport report) {
        for (const Diagnostic& diagnostic : report.diagnostics) {
            if (!options.json && !batch.format) console.show(report.path, diagnostic);
        }
        reports.push_back(std::move(report));
    };
    for (FileReport& extra :
         batch.afterwards ? batch.afterwards(ordered.outputs()) : std::vector<FileReport>()) {
        if (batch.strict) make_strict(extra);
        add_report(std::move(extra));
    }
    if (std::optional<FileReport> report = finish_depfile(depfile, reports)) add_report(std::move(*report));

    if (options.json) console.print_json(to_json(reports));
    if (batch.format) OutputFiles().add("-", batch.format(reports));
    if (!summary.empty()) console.result(summary);
    Diagnostics all;
    for (const FileReport& report : reports) append(all, report.diagnostics);
    return exit_code_for(all);
}

}  // namespace nebula::cli

#include "apps/cli/batch.hpp"

#include <nlohmann/json.hpp>

#include <mutex>
#include <variant>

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

using JobResult = std::variant<FileReport, PassedOver, ProjectError>;

JobResult run_job(const Job& job, const CommonOptions& options, const Batch& batch, const Work& work) {
    const std::filesystem::path& output = batch.in_place ? job.input.path : job.output;
    FileReport report{job.input.path.string(), batch.only_checks ? "" : output.string(), job.input.problems};
    report.is_of_input = true;
    if (has_errors(report.diagnostics)) return report;
    try {
        auto opened = open_input(job.input, options.open);
        if (auto* reason = std::get_if<PassedOver>(&opened)) return std::move(*reason);
        auto& effect = std::get<OpenedEffect>(opened);
        note_opened(report, effect);
        if (batch.only_checks) report.diagnostics = job.input.problems;
        check_not_an_asset(effect.document, output);
        OutputFiles files(batch.in_place ? Durability::synced : Durability::fast);
        append(report.diagnostics, work(effect, output, files));
        files.commit();
        report.sources = std::move(effect.sources);
        report.changed = files.changed_anything();
        report.output_bytes = files.total_bytes() > 0 ? files.total_bytes() : report.input_bytes;
        if (batch.review) batch.review(report);
    } catch (const ProjectError& error) {
        if (!has_one_input(options)) return error;
        append(report.diagnostics, error.diagnostics());
    } catch (const std::exception&) {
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

bool is_text_report(const CommonOptions& options, const Batch& batch) {
    return !options.json && !batch.format;
}

void print_json_report(std::span<const FileReport> reports, const Batch& batch, Console& console) {
    Json json = to_json(reports);
    if (batch.extend_json) batch.extend_json(json);
    console.print_json(json);
}

// Shows each report as soon as all those before it have been shown.
class OrderedReports {
public:
    OrderedReports(const std::vector<Job>& jobs, const CommonOptions& options, const Batch& batch,
                   Console& console, Depfile& depfile)
        : jobs_(jobs), options_(options), batch_(batch), console_(console), depfile_(depfile) {}

    void add(std::size_t job, JobResult result) {
        const std::lock_guard lock(mutex_);
        waiting_.emplace(job, std::move(result));
        while (auto next = waiting_.extract(shown_)) {
            const Job& done = jobs_[shown_++];
            std::visit([&](auto& outcome) { show(done, std::move(outcome)); }, next.mapped());
        }
        console_.progress("files", shown_ + waiting_.size(), jobs_.size());
    }

    const std::vector<FileReport>& all() const { return reports_; }
    const std::vector<FileReport>& passed_over() const { return passed_over_; }
    const std::vector<std::filesystem::path>& outputs() const { return outputs_; }

private:
    void show(const Job& job, const PassedOver& reason) {
        depfile_.add({}, {job.input.path});
        if (!reason.is_notable) return console_.show_passed_over(job.input.path.string(), reason);
        FileReport report{job.input.path.string(), {}, {reason.note}};
        if (batch_.strict) make_strict(report);
        if (is_text_report(options_, batch_)) console_.show_own_findings(report);
        passed_over_.push_back(std::move(report));
    }

    void show(const Job& job, const ProjectError& error) {
        outputs_.push_back(job.output);
        std::optional<FileReport> report = project_faults_.first_report_of(error, job.input.path);
        if (!report) return;
        if (is_text_report(options_, batch_)) console_.show_own_findings(*report);
        reports_.push_back(std::move(*report));
    }

    void show(const Job& job, FileReport report) {
        depfile_.add(targets_of(job, batch_), std::exchange(report.sources, {}), report.diagnostics);
        if (is_text_report(options_, batch_)) console_.show_own_findings(report);
        if (jobs_.size() > 1 && !has_errors(report.diagnostics))
            console_.detail(summarize(batch_.verb, {&report, 1}));
        reports_.push_back(std::move(report));
        outputs_.push_back(job.output);
    }

    const std::vector<Job>& jobs_;
    const CommonOptions& options_;
    const Batch& batch_;
    Console& console_;
    Depfile& depfile_;
    std::mutex mutex_;
    std::map<std::size_t, JobResult> waiting_;
    std::size_t shown_ = 0;
    ProjectFaults project_faults_;
    std::vector<FileReport> reports_;
    std::vector<FileReport> passed_over_;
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
    if (is_text_report(options, batch)) console.show_project_findings(reports);
    if (reports.empty()) {
        reports.push_back(nothing_found(options, batch.bundles_only));
        if (is_text_report(options, batch)) console.show(reports[0].path, reports[0].diagnostics);
    }
    const std::string summary = summarize(batch.verb, reports, ordered.passed_over());
    reports.insert(reports.end(), ordered.passed_over().begin(), ordered.passed_over().end());
    const auto add_report = [&](FileReport report) {
        if (is_text_report(options, batch)) console.show(report.path, report.diagnostics);
        reports.push_back(std::move(report));
    };
    for (FileReport& extra :
         batch.afterwards ? batch.afterwards(ordered.outputs()) : std::vector<FileReport>()) {
        if (batch.strict) make_strict(extra);
        add_report(std::move(extra));
    }
    if (std::optional<FileReport> report = finish_depfile(depfile, reports)) add_report(std::move(*report));

    if (options.json) print_json_report(reports, batch, console);
    if (batch.format) OutputFiles().add("-", batch.format(reports));
    if (!summary.empty()) console.result(summary);
    Diagnostics all;
    for (const FileReport& report : reports) append(all, report.diagnostics);
    return exit_code_for(all);
}

}  // namespace nebula::cli

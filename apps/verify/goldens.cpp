#include "apps/verify/goldens.hpp"

#include <algorithm>
#include <set>

#include "apps/verify/golden_folder.hpp"

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

// It mirrors the folders of the goldens.
fs::path failures_folder(const fs::path& golden_file, const GoldenFlags& flags) {
    const fs::path below = golden_file.parent_path().lexically_relative(*flags.folder);
    return (flags.failures.value_or(*flags.folder / "failures") / below).lexically_normal();
}

}  // namespace

void declare_golden_flags(CommandLine& command, GoldenFlags& flags) {
    command.group("Goldens");
    command.option("--golden", "DIR", "Compare each effect's particles and pictures with those recorded here",
                   [&](const std::string& text) { flags.folder = parse_path(text) / ""; });
    command.flag("--update", flags.updates, "Record the goldens instead");
    command.option(
        "--tolerance", "LEVELS", "How far a pixel's channel may be off, out of 255 (2)",
        [&](const std::string& text) { flags.tolerance = static_cast<int>(parse_count(text, 0, 255)); });
    command.option("--failures", "DIR", "Where a mismatch leaves its pictures (failures/ among the goldens)",
                   [&](const std::string& text) { flags.failures = parse_path(text); });
}

void check_golden_flags(const CommandLine& command, const CommonOptions& common, const GoldenFlags& flags) {
    for (const char* flag : {"--update", "--tolerance", "--failures"}) {
        if (command.was_given(flag) && !flags.folder) fail_usage(std::string(flag) + " needs --golden");
    }
    if (flags.folder && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0)
        fail_usage("--golden needs named inputs, not -");
}

Diagnostics verify_with_golden(OpenedEffect& effect, const fs::path& golden_file, const GoldenFlags& flags,
                               const VerifyOptions& verifying, OutputFiles& files) {
    const Limits& limits = effect.document.limits();
    const GoldenOptions options{
        .verify = verifying, .name = golden_name(golden_file), .tolerance = flags.tolerance};
    GoldenFolder goldens = GoldenFolder::around(golden_file, limits, files);
    GoldenFolder failures(failures_folder(golden_file, flags), limits, files);
    if (flags.updates) {
        remove_failure_pictures(failures, options.name);
        return record_golden(effect.document, goldens, options);
    }
    Diagnostics found = compare_golden(effect.document, goldens, failures, options);
    if (!has_errors(found))
        effect.sources.insert(effect.sources.end(), goldens.files_read().begin(), goldens.files_read().end());
    return found;
}

std::vector<FileReport> find_orphans(const fs::path& folder, const std::vector<fs::path>& expected) {
    std::set<fs::path> orphans = entries_below(folder);
    for (const fs::path& golden : expected) orphans.erase(golden);
    std::vector<FileReport> reports;
    for (const fs::path& file : orphans) {
        if (!file.string().ends_with(kGoldenSuffix)) continue;
        reports.push_back({file.string(),
                           {},
                           {diagnose(codes::kGoldenOrphan, "no effect was found for this golden",
                                     "restore the effect, or delete its golden")}});
    }
    return reports;
}

}  // namespace nebula::cli

#include "apps/verify/goldens.hpp"

#include <algorithm>
#include <set>

#include "apps/cli/support.hpp"
#include "apps/verify/golden_folder.hpp"

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

// It mirrors the folders of the goldens.
fs::path failures_folder(const fs::path& golden_file, const GoldenFlags& flags) {
    const fs::path below = golden_file.parent_path().lexically_relative(*flags.folder);
    return (flags.failures.value_or(*flags.folder / "failures") / below).lexically_normal();
}

// Whether the golden at `relative` is that of an effect which the search left out on purpose.
bool is_of_excluded_effect(const fs::path& relative, const CommonOptions& common) {
    const fs::path folder = relative.parent_path();
    const std::string stem = golden_name(relative);
    return std::any_of(common.inputs.begin(), common.inputs.end(), [&](const fs::path& root) {
        const Exclusions exclusions(root, common.exclude, common.open);
        const std::vector<std::string> names = names_in(root / folder, stem);
        return std::any_of(names.begin(), names.end(), [&](const fs::path& name) {
            return name.stem() == stem && exclusions.leave_out_with_folders(folder / name);
        });
    });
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

void point_to_namesake(Diagnostics& found, const fs::path& golden_file, const fs::path& folder) {
    const auto is_missing = [](const Diagnostic& finding) {
        return finding.code == codes::kGoldenMissing.name;
    };
    const auto missing = std::find_if(found.begin(), found.end(), is_missing);
    if (missing == found.end() || is_present(golden_file)) return;
    for (const fs::path& file : entries_below(folder)) {
        if (file.filename() != golden_file.filename()) continue;
        missing->fix = "if " + file.string() + " is its golden, give --golden " +
                       file.parent_path().string() + "; otherwise " + missing->fix;
        return;
    }
}

std::vector<FileReport> find_orphans(const fs::path& folder, const std::vector<fs::path>& expected,
                                     const CommonOptions& common) {
    std::set<fs::path> orphans = entries_below(folder);
    for (const fs::path& golden : expected) orphans.erase(golden);
    std::vector<FileReport> reports;
    for (const fs::path& file : orphans) {
        if (!file.string().ends_with(kGoldenSuffix)) continue;
        if (is_of_excluded_effect(file.lexically_relative(folder), common)) continue;
        reports.push_back({file.string(),
                           {},
                           {diagnose(codes::kGoldenOrphan, "no effect was found for this golden",
                                     "if the effect was renamed, rename its golden and its pictures too; "
                                     "otherwise restore the effect, or delete them")}});
    }
    return reports;
}

}  // namespace nebula::cli

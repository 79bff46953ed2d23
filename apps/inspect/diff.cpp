#include "apps/inspect/diff.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "apps/cli/console.hpp"
#include "apps/cli/page.hpp"
#include "apps/inspect/comparison_page.hpp"
#include "apps/inspect/comparison_report.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

// Two versions are compared in one browser, unless an upgrade asks for two. An old version is often a copy
// that lies outside the project, so the new one's target comes first.
void settle_targets(Side& before, Side& after, const Upgrade& upgrade, const OpenOptions& options) {
    const Target current = after.target != Target() ? after.target : before.target;
    before.target = current;
    after.target = upgraded(current, upgrade, after.report.path, options);
}

void show_faults(const Side& before, const Side& after, Console& console) {
    console.show(before.report.path, before.report.diagnostics);
    Diagnostics fresh = after.report.diagnostics;
    const Diagnostics& shown = before.report.diagnostics;
    std::erase_if(fresh, [&](const Diagnostic& found) {
        return after.report.path == before.report.path &&
               std::any_of(shown.begin(), shown.end(), [&](const Diagnostic& other) {
                   return other.message == found.message && other.pointer == found.pointer;
               });
    });
    console.show(after.report.path, fresh);
}

void print_comparison(const Comparison& comparison, const Side& before, const Side& after, Console& console) {
    if (comparison.findings)
        console.result(fmt::format("from {} to {}", describe(before.target), describe(after.target)));
    for (const std::string& line : describe_edits(comparison.differences, before, after))
        console.result(line);
    for (const std::string& line : describe_outcome(comparison)) console.result(line);
    if (!comparison.causes.empty()) console.result("how the releases differ:");
    for (const std::string& line : comparison.causes) console.result("  " + line);
}

void save_page(const Comparison& comparison, const Side& before, const Side& after,
               const std::filesystem::path& file, Console& console) {
    std::vector<std::filesystem::path> inputs = before.report.sources;
    inputs.insert(inputs.end(), after.report.sources.begin(), after.report.sources.end());
    const std::uint64_t bytes = write_page(file, write_comparison_page(comparison, before, after), inputs);
    console.result(fmt::format("wrote {}: {}", file.string(), byte_size(bytes)));
}

}  // namespace

ExitCode report_comparison(Side& before, Side& after, const CommonOptions& common,
                           const DiffOptions& options) {
    Console console(common);
    if (options.page == "-") console.reserve_stdout();
    std::optional<Comparison> comparison;
    if (before.effect && after.effect) {
        settle_targets(before, after, options.upgrade, common.open);
        comparison = compare_sides(before, after,
                                   {.survey = options.survey,
                                    .is_upgrade = options.upgrade.is_asked(),
                                    .follows_moves = !common.json,
                                    .makes_previews = options.page.has_value()});
    }
    if (!common.json) show_faults(before, after, console);
    if (comparison) print_comparison(*comparison, before, after, console);
    if (comparison && options.page) save_page(*comparison, before, after, *options.page, console);
    if (common.json) {
        Json json = to_json(std::array{before.report, after.report});
        if (comparison) json.update(to_json(*comparison, before, after));
        console.print_json(json);
    }
    Diagnostics all = before.report.diagnostics;
    append(all, after.report.diagnostics);
    const bool differs = comparison && comparison->finds_difference();
    return has_errors(all) || !differs ? exit_code_for(all) : ExitCode::differs;
}

ExitCode diff(const CommonOptions& common, const DiffOptions& options) {
    const auto& paths = common.inputs;
    const bool is_one_effect = paths.size() == 1 && options.upgrade.is_asked();
    if ((paths.size() != 2 && !is_one_effect) || std::any_of(paths.begin(), paths.end(), is_folder_to_search))
        fail_usage(
            "--diff takes two effects, the old and the new, or one effect with --to-target or --to-three");
    const auto open_side = [&](const std::filesystem::path& path) {
        return Side(find_inputs({path}, {}).front(), path.string(), common.open);
    };
    Side before = open_side(paths.front());
    Side after = is_one_effect ? before : open_side(paths.back());
    return report_comparison(before, after, common, options);
}

}  // namespace nebula::cli

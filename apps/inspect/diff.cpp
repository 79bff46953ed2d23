#include "apps/inspect/diff.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "apps/cli/support.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

constexpr std::string_view kAbsent = "/dev/null";  // git's name for the side of a change that has no file

// One of the two effects. What goes wrong with it goes into its own report.
struct Side {
    Side(const Input& input, std::string name, const OpenOptions& options) : report{std::move(name)} {
        try {
            const OpenedEffect opened = open_effect(input.path, options);
            document = opened.document;
            note_opened(report, opened);
            assets = survey_assets(opened.document);
        } catch (const std::exception&) {
            append(report.diagnostics, diagnose_current_exception());
        }
    }

    bool is_open() const { return document.has_value(); }

    // A value of this effect, with an asset described rather than named.
    std::string show(const Change::Value& value) const {
        for (const AssetSummary& asset : assets) {
            if (value.asset == asset.ref) return describe(asset);
        }
        return clip(value.json, 100);
    }

    FileReport report;
    std::optional<Document> document;
    std::vector<AssetSummary> assets;
};

std::optional<MotionComparison> run_both(Side& before, Side& after, const SurveyOptions& options) {
    try {
        MotionComparison motion = compare_motion(*before.document, *after.document, options);
        append(before.report.diagnostics, motion.faults_before);
        append(after.report.diagnostics, motion.faults_after);
        if (motion.was_made()) return motion;
    } catch (const std::exception&) {
        // Running out of memory is the fault of neither side, and must not end a whole git diff.
        append(after.report.diagnostics, diagnose_current_exception());
    }
    return std::nullopt;
}

// The value was part of a document that passed the limits, which may be wider than the usual ones.
Json parsed(const Change::Value& value) {
    const Limits limits{.nesting = std::numeric_limits<std::uint64_t>::max()};
    return read_text(SourceText(FileContent('[' + value.json + ']')), limits).at(0);
}

std::string key_list(const Change::Value& value) {
    const Json object = parsed(value);
    std::vector<std::string> keys;
    for (const auto& item : object.items()) keys.push_back(item.key());
    return join(keys, ", ");
}

std::string describe_change(const Change& change, const Side& before, const Side& after) {
    const std::string place = change.pointer + (change.owner.empty() ? "" : " (" + clip(change.owner) + ")");
    switch (change.kind) {
        case Change::Kind::changed:
            return fmt::format("~ {}: {} -> {}", place, before.show(*change.before),
                               after.show(*change.after));
        case Change::Kind::added:
            return fmt::format("+ {}: {}", place, after.show(*change.after));
        case Change::Kind::removed:
            return fmt::format("- {}: {}", place, before.show(*change.before));
        case Change::Kind::reordered:
            return fmt::format("~ {}: key order {} -> {}", place, key_list(*change.before),
                               key_list(*change.after));
    }
    return {};
}

std::string describe_divergence(const Divergence& first) {
    if (first.field.empty()) return fmt::format("alive only in the {} effect", first.before ? "old" : "new");
    return fmt::format("{} {} -> {}", first.field, *first.before, *first.after);
}

std::string describe_motion(const std::optional<MotionComparison>& motion) {
    if (!motion) return "particles: not compared, since an effect does not run";
    if (!motion->divergence) {
        return fmt::format("particles: the same {} step {}",
                           motion->have_ended ? "until both end at" : "up to", motion->steps);
    }
    const Divergence& first = *motion->divergence;
    return fmt::format("particles: first differ at step {}, emitter {}, instance {}, particle {}: {}",
                       motion->steps, first.emitter, first.instance, first.spawn, describe_divergence(first));
}

std::string_view kind_name(Change::Kind kind) {
    switch (kind) {
        case Change::Kind::changed:
            return "changed";
        case Change::Kind::added:
            return "added";
        case Change::Kind::removed:
            return "removed";
        case Change::Kind::reordered:
            return "reordered";
    }
    return {};
}

Json change_to_json(const Change& change) {
    Json json = {{"kind", kind_name(change.kind)}, {"pointer", change.pointer}};
    if (change.before) json["before"] = parsed(*change.before);
    if (change.after) json["after"] = parsed(*change.after);
    return json;
}

Json motion_to_json(const std::optional<MotionComparison>& motion) {
    if (!motion) return nullptr;
    Json json = {{"steps", motion->steps}, {"firstDifference", nullptr}};
    if (!motion->divergence) return json;
    const Divergence& first = *motion->divergence;
    Json& at = json["firstDifference"] = {{"step", motion->steps},
                                          {"emitter", first.emitter},
                                          {"instance", first.instance},
                                          {"spawn", first.spawn}};
    if (first.field.empty()) {
        at["onlyIn"] = first.before ? "before" : "after";
    } else {
        at.update({{"field", first.field}, {"before", *first.before}, {"after", *first.after}});
    }
    return json;
}

ExitCode compare(Side& before, Side& after, const CommonOptions& common, const SurveyOptions& options) {
    Console console(common);
    const bool are_open = before.is_open() && after.is_open();
    const std::vector<Change> changes =
        are_open ? find_changes(*before.document, *after.document) : std::vector<Change>();
    const auto motion = changes.empty() ? std::nullopt : run_both(before, after, options);

    const std::array reports{before.report, after.report};
    Diagnostics all;
    for (const FileReport& report : reports) {
        append(all, report.diagnostics);
        for (const Diagnostic& found : common.json ? Diagnostics() : report.diagnostics)
            console.show(report.path, found);
    }
    Json json = to_json(reports);
    if (are_open) {
        json.update({{"changes", Json::array()}, {"motion", motion_to_json(motion)}});
        for (const Change& change : changes) {
            console.result(describe_change(change, before, after));
            if (common.json) json["changes"].push_back(change_to_json(change));
        }
        console.result(changes.empty() ? "the effects are the same" : describe_motion(motion));
    }
    if (common.json) console.print_json(json);
    return has_errors(all) || changes.empty() ? exit_code_for(all) : ExitCode::differs;
}

// git copies an old version to a temporary folder, away from its textures.
void add_working_tree_roots(const std::filesystem::path& file, OpenOptions& options) {
    const std::filesystem::path folder = folder_of(file);
    std::vector<std::filesystem::path>& roots = options.asset_roots;
    roots.insert(roots.end(), {folder, folder / "assets"});
    try {
        const Config config = find_config(folder, options.document.limits);
        roots.insert(roots.end(), config.asset_roots.begin(), config.asset_roots.end());
    } catch (const Error&) {
        return;  // Opening the file in the working tree reports a bad config.
    }
}

struct NamedFile {
    std::filesystem::path path;
    std::string name;  // as it is shown
};

// Has the system's diff print a unified diff on standard output. False when it could not.
bool print_text_diff(const NamedFile& before, const NamedFile& after) {
    const std::optional<int> status = run_program(
        {"diff", "-u", "-L", before.name, "-L", after.name, "--", before.path.string(), after.path.string()});
    // It exits 1 for files that differ.
    return status && *status <= 1;
}

// A pattern in .gitattributes also matches the configs, goldens and manifests that stand among effects.
bool is_absent_or_no_effect(const NamedFile& file) {
    return file.path == kAbsent || is_something_else({.path = file.path, .was_found = true});
}

// What cannot be compared as an effect has still changed, and a reviewer must see how.
void show_as_text(const NamedFile& before, const NamedFile& after, const CommonOptions& common) {
    if (common.json || common.quiet || print_text_diff(before, after)) return;
    Console(common).result("the program diff did not run; git diff --no-ext-diff shows this change");
}

}  // namespace

ExitCode diff(const CommonOptions& common, const SurveyOptions& options) {
    const auto& paths = common.inputs;
    if (paths.size() != 2 || std::any_of(paths.begin(), paths.end(), is_folder_to_search))
        fail_usage("--diff takes two effects, the old and the new");
    if (paths[0] == "-" && paths[1] == "-") fail_usage("only one effect can come from standard input");
    Side before(find_inputs({paths[0]}, {}).front(), paths[0].string(), common.open);
    Side after(find_inputs({paths[1]}, {}).front(), paths[1].string(), common.open);
    return compare(before, after, common, options);
}

// PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE, then NEW-PATH and a note for a rename. An
// unmerged file has only its path.
ExitCode diff_for_git(CommonOptions common, const SurveyOptions& options) {
    const std::vector<std::filesystem::path> given = common.inputs;
    if (given.size() != 1 && (given.size() < 7 || given.size() > 9))
        fail_usage("--git-diff takes the arguments that git gives a diff driver; use --diff by hand");
    const std::filesystem::path& new_path = given.size() > 7 ? given[7] : given[0];
    const std::string old_name = "a/" + given[0].string(), new_name = "b/" + new_path.string();
    Console(common).result(fmt::format("diff --nebula {} {}", old_name, new_name));
    if (given.size() == 1) {
        Console(common).result("unmerged");
        return ExitCode::fine;
    }
    const NamedFile old_file{given[1], old_name}, new_file{given[4], new_name};
    if (is_absent_or_no_effect(old_file) && is_absent_or_no_effect(new_file)) {
        show_as_text(old_file, new_file, common);
    } else if (old_file.path == kAbsent || new_file.path == kAbsent) {
        Console(common).result(old_file.path == kAbsent ? "added" : "deleted");
    } else {
        add_working_tree_roots(given[0], common.open);
        add_working_tree_roots(new_path, common.open);
        Side before({old_file.path}, old_name, common.open);
        Side after({new_file.path}, new_name, common.open);
        compare(before, after, common, options);
        if (!before.is_open() || !after.is_open()) show_as_text(old_file, new_file, common);
    }
    return ExitCode::fine;
}

}  // namespace nebula::cli

#include <fmt/core.h>

#include "apps/cli/console.hpp"
#include "apps/inspect/diff.hpp"

namespace nebula::cli {
namespace {

constexpr std::string_view kAbsent = "/dev/null";  // git's name for the side of a change that has no file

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
    const std::optional<int> status =
        run_program({"diff", "-u", "-L", before.name, "-L", after.name, "--", system_spelling(before.path),
                     system_spelling(after.path)});
    // It exits 1 for files that differ.
    return status && *status <= 1;
}

// A pattern in .gitattributes also matches the configs, goldens and manifests that stand among effects.
bool is_absent_or_no_effect(const NamedFile& file) {
    return file.path == kAbsent || is_something_else({.path = file.path, .was_found = true}, {});
}

// What cannot be compared as an effect has still changed, and a reviewer must see how.
void show_as_text(const NamedFile& before, const NamedFile& after, const CommonOptions& common) {
    if (common.json || common.quiet || print_text_diff(before, after)) return;
    Console(common).result("the program diff did not run; git diff --no-ext-diff shows this change");
}

}  // namespace

// PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE, then NEW-PATH and a note for a rename. An
// unmerged file has only its path.
ExitCode diff_for_git(CommonOptions common, const DiffOptions& options) {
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
        report_comparison(before, after, common, options);
        if (!before.effect || !after.effect) show_as_text(old_file, new_file, common);
    }
    return ExitCode::fine;
}

}  // namespace nebula::cli

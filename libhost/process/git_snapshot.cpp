#include "libhost/process/git_snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "libhost/files/output_files.hpp"
#include "libhost/process/git_lfs.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLinkMode = "120000";

// A repository can be a stranger's, and git lets a tree hold names that it would refuse to check out.
bool stays_inside(const fs::path& name) {
    return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

// Takes one answer off the front of what git cat-file --batch prints. Returns nothing unless it is a file.
std::optional<std::string_view> take_blob(std::string_view& answers) {
    const std::string_view header = answers.substr(0, answers.find('\n'));
    answers.remove_prefix(std::min(header.size() + 1, answers.size()));
    const std::vector<std::string_view> words = split(header, ' ');
    std::size_t size = 0;
    if (std::from_chars(words.back().data(), header.data() + header.size(), size).ec != std::errc())
        return std::nullopt;
    const std::string_view content = answers.substr(0, size);
    answers.remove_prefix(std::min(content.size() + 1, answers.size()));
    return words.size() == 3 && words[1] == "blob" ? std::optional(content) : std::nullopt;
}

// The nearest folder that exists, since git must be started in one.
fs::path folder_to_ask_in(const fs::path& path) {
    fs::path folder = is_folder(path) ? identity_of(path) : identity_of(folder_of(path));
    while (!is_folder(folder) && folder.has_relative_path()) folder = folder.parent_path();
    return folder;
}

}  // namespace

GitSnapshot::GitSnapshot(const fs::path& path, const std::string& ref) {
    const GitResult top = git_.run(folder_to_ask_in(path), {"rev-parse", "--show-toplevel"});
    if (!top.has_succeeded || top.first_line().empty()) {
        fail(codes::kBadGitRef,
             fmt::format("git finds no repository around {}: {}", system_spelling(path), top.complaint),
             "run this in a clone");
    }
    root_ = identity_of(typed_path(top.first_line()));
    folder_ = git_.scratch_folder() / "tree";
    fs::create_directory(folder_);
    commit_ = resolve(ref);
    list({}, commit_);
}

std::string GitSnapshot::resolve(const std::string& ref) {
    // Git would take such a name for one of its options.
    if (ref.empty() || ref.starts_with('-'))
        fail(codes::kBadGitRef, fmt::format("\"{}\" is not a branch, a tag or a commit", clip(ref)));
    const GitResult found = git_.run(root_, {"rev-parse", "--verify", "--quiet", ref + "^{commit}"});
    if (found.has_succeeded && !found.first_line().starts_with('^')) return found.first_line();
    if (git_.run(root_, {"rev-parse", "--is-shallow-repository"}).first_line() == "true") {
        fail(codes::kBadGitRef, fmt::format("this clone is shallow, and has no commit \"{}\"", clip(ref)),
             "fetch that commit, or the whole history (fetch-depth: 0 in actions/checkout)");
    }
    fail(codes::kBadGitRef, fmt::format("this repository has no branch, tag or commit \"{}\"", clip(ref)),
         "check the name, or fetch it; a branch of the remote is named like origin/main");
}

void GitSnapshot::list(const fs::path& below, const std::string& commit) {
    const GitResult tree = git_.run(root_ / below, {"ls-tree", "-r", "-z", "--full-tree", commit});
    if (!tree.has_succeeded && below.empty())
        fail(codes::kCannotRead, fmt::format("git cannot list {}: {}", commit, tree.complaint));
    Repository repository{root_ / below, {}};
    // Each line is "MODE TYPE OBJECT\tNAME".
    for (const std::string_view line : split(tree.output.bytes(), '\0')) {
        const std::size_t tab = line.find('\t');
        const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
        if (tab == std::string_view::npos || words.size() != 3) continue;
        const std::string name(line.substr(tab + 1));
        if (!stays_inside(name)) continue;
        if (words[1] == "commit") {
            if (is_present(repository.folder / name / ".git")) list(below / name, std::string(words[2]));
        } else if (words[0] == kLinkMode && name.find('\n') == std::string::npos) {
            repository.entries.push_back({below / name, fmt::format("{}:{}", commit, name)});
        } else {
            repository.entries.push_back({below / name, std::string(words[2])});
        }
    }
    repositories_.push_back(std::move(repository));
}

std::optional<fs::path> GitSnapshot::place_of(const fs::path& path) const {
    // A file that is a link keeps its own name, as it does in git.
    const fs::path real =
        is_folder(path) ? identity_of(path) : identity_of(folder_of(path)) / path.filename();
    const fs::path name = real.lexically_relative(root_);
    if (name.empty() || !stays_inside(name)) return std::nullopt;
    return name == "." ? folder_ : folder_ / name;
}

fs::path GitSnapshot::original_of(const fs::path& place) const {
    return identity_of(root_ / place.lexically_relative(folder_));
}

bool GitSnapshot::has_files_in(const fs::path& place) const {
    const std::string start =
        place == folder_ ? "" : place.lexically_relative(folder_).generic_string() + '/';
    return std::any_of(repositories_.begin(), repositories_.end(), [&](const Repository& repository) {
        return std::any_of(repository.entries.begin(), repository.entries.end(), [&](const Entry& entry) {
            return entry.name.generic_string().starts_with(start);
        });
    });
}

void GitSnapshot::extract(const std::function<bool(const fs::path&)>& is_wanted) {
    for (Repository& repository : repositories_) {
        std::vector<const Entry*> wanted;
        for (Entry& entry : repository.entries) {
            if (entry.is_extracted || !is_wanted(folder_ / entry.name)) continue;
            entry.is_extracted = true;
            wanted.push_back(&entry);
        }
        if (!wanted.empty()) copy_out(repository.folder, wanted);
    }
}

void GitSnapshot::copy_out(const fs::path& repository, const std::vector<const Entry*>& entries) {
    std::string questions;
    for (const Entry* entry : entries) questions += entry->object + '\n';
    const GitResult result = git_.run(repository, {"cat-file", "--batch", "--follow-symlinks"}, questions);
    if (!result.has_succeeded)
        fail(codes::kCannotRead,
             fmt::format("git cannot read the files of {}: {}", commit_, result.complaint));
    const fs::path store = repository / git_.run(repository, {"rev-parse", "--git-common-dir"}).first_line();
    std::string_view answers = result.output.bytes();
    for (const Entry* entry : entries) {
        const std::optional<std::string_view> blob = take_blob(answers);
        if (!blob) continue;
        const std::optional<std::string> large = find_lfs_content(*blob, root_ / entry->name, store);
        OutputFiles files;
        files.add_inside(folder_, entry->name, large ? *large : *blob);
        files.commit();
    }
}

}  // namespace nebula

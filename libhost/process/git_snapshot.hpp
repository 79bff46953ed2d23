// The files of one commit, copied on request into a temporary folder, where they open as any files do. The
// work tree and the index are never written, and none of git's filters is run.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libhost/process/git_program.hpp"

namespace nebula {

class GitSnapshot {
public:
    // Of the repository that holds `path`. Throws when there is none, or when `ref` names no commit of it.
    GitSnapshot(const std::filesystem::path& path, const std::string& ref);

    const std::string& commit() const { return commit_; }
    // What stands for the root of the work tree.
    const std::filesystem::path& folder() const { return folder_; }

    // The place in folder() of a path in the work tree, whether or not either exists. Nothing for a path
    // outside the repository.
    std::optional<std::filesystem::path> place_of(const std::filesystem::path& path) const;
    std::filesystem::path original_of(const std::filesystem::path& place) const;

    // Whether the commit has any file below this place.
    bool has_files_in(const std::filesystem::path& place) const;

    // Copies out the files whose places are wanted. Submodules that are checked out count as folders.
    void extract(const std::function<bool(const std::filesystem::path& place)>& is_wanted);

private:
    struct Entry {
        std::filesystem::path name;  // from the root of the work tree
        std::string object;          // as git cat-file takes it
        bool is_extracted = false;
    };
    struct Repository {
        std::filesystem::path folder;
        std::vector<Entry> entries;
    };

    std::string resolve(const std::string& ref);
    void list(const std::filesystem::path& below, const std::string& commit);
    void copy_out(const std::filesystem::path& repository, const std::vector<const Entry*>& entries);

    GitProgram git_;
    std::filesystem::path root_;
    std::filesystem::path folder_;
    std::string commit_;
    std::vector<Repository> repositories_;
};

}  // namespace nebula

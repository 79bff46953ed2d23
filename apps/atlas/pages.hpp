// An atlas's files on the disk. They take their places together, or not at all.
#pragma once

#include "apps/atlas/flags.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {

class PageFiles {
public:
    explicit PageFiles(const AtlasFlags& flags) : flags_(flags) {}

    void add(const std::string& name, std::string_view bytes);
    // Notes files that an effect was read from.
    void protect(const std::vector<std::filesystem::path>& sources) { sources_.add(sources); }
    // Also deletes the pages of an earlier atlas of this name. Throws if any other file would be replaced.
    void commit();

    const std::vector<std::filesystem::path>& paths() const { return paths_; }
    std::uint64_t bytes() const { return files_.total_bytes(); }
    // The engines' files that an earlier atlas of this name had, and this one has not.
    std::vector<std::filesystem::path> left_over() const;

private:
    bool has(const std::filesystem::path& file) const;
    std::set<std::filesystem::path> earlier_pages() const;

    const AtlasFlags& flags_;
    OutputFiles files_;
    std::vector<std::filesystem::path> paths_;
    SourceFiles sources_;
};

}  // namespace nebula::cli

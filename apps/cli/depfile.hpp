// Tells a build system which files an output was made from, in the part of Make's syntax that Ninja reads
// too.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "nebula/diagnostic.hpp"

namespace nebula::cli {

struct DepfileOptions {
    std::optional<std::filesystem::path> file;
    std::optional<std::filesystem::path> target;  // stands for all the outputs, as a stamp file does
};

class Depfile {
public:
    using Paths = std::vector<std::filesystem::path>;

    // `outputs` are all that the run may write. Refuses, as wrong usage, a depfile that could have no target.
    Depfile(DepfileOptions options, Paths outputs);

    // `found` is what came of reading the sources. Those with no output count only towards a named target.
    void add(const Paths& outputs, const Paths& sources, const Diagnostics& found = {});

    std::string path() const { return options_.file.value_or("").string(); }

    // Call this only after a run that succeeded: the rules of a failed one are not whole.
    Diagnostics write() const;

private:
    struct Rule {
        Paths targets;
        Paths sources;
        bool always_runs = false;
    };

    void check_replaces_nothing(const std::filesystem::path& file) const;

    DepfileOptions options_;
    Paths outputs_;
    std::vector<Rule> rules_;
};

}  // namespace nebula::cli

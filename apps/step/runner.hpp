// Takes one effect through all its variants, from its config to its report.
#pragma once

#include "apps/cli/plan.hpp"
#include "apps/cli/report.hpp"
#include "apps/step/run.hpp"
#include "apps/step/variants.hpp"

namespace nebula::cli {

class Runner {
public:
    // No output may be among `sources`, which are those of the other effects.
    Runner(const CommandLine& command, ProgressObserver progress, SourceFiles sources = {})
        : command_(command), progress_(std::move(progress)), sources_(std::move(sources)) {}

    void run(const Input& input, const OpenedEffect& opened, StepOptions options, OutputFiles& files,
             FileReport& report);

    // Of every run so far.
    const std::vector<std::filesystem::path>& outputs() const { return outputs_; }

private:
    void claim_outputs(const Input& input, const Document& document, const StepOptions& options);
    Results run_variant(const VariantRun& run, OutputFiles& files) const;

    const CommandLine& command_;
    ProgressObserver progress_;
    SourceFiles sources_;
    std::vector<std::filesystem::path> outputs_;
    std::set<std::filesystem::path> identities_;  // of those
};

}  // namespace nebula::cli

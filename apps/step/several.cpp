#include "apps/step/several.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

struct Output {
    fs::path* folder;
    std::string suffix;      // follows the effect's name
    std::string first_file;  // within that, if it is a folder too
};

std::vector<Output> outputs_in(StepOptions& options) {
    std::vector<Output> outputs;
    const auto add = [&](std::optional<fs::path>& folder, const char* suffix,
                         const std::string& first_file = "") {
        if (folder) outputs.push_back({&*folder, suffix, first_file});
    };
    FlipbookFiles& flipbook = options.flipbook;
    add(flipbook.sheet, options.sheet.format == ImageFormat::png ? ".png" : ".webp");
    add(flipbook.animation, ".anim.webp");
    add(flipbook.raw, ".rgba");
    add(flipbook.wav, ".wav");
    add(options.dump, ".jsonl");
    add(flipbook.sequence, "", snapshot_name(0));
    add(options.snapshots, "", snapshot_name(options.steps.front()));
    return outputs;
}

}  // namespace

bool names_folder_for_file(StepOptions options) {
    const std::vector<Output> outputs = outputs_in(options);
    return std::any_of(outputs.begin(), outputs.end(), [](const Output& output) {
        return output.first_file.empty() && (!output.folder->has_filename() || is_folder(*output.folder));
    });
}

std::optional<OutputRule> rule_for_several(const StepOptions& options) {
    if (options.backend != gpu::Backend::cpu) fail_usage("--backend takes one effect");
    StepOptions copy = options;
    const std::vector<Output> outputs = outputs_in(copy);
    for (const Output& output : outputs) {
        const fs::path& folder = *output.folder;
        const bool looks_like_file =
            output.first_file.empty() && folder.has_extension() && !is_folder(folder);
        if (folder == "-" || looks_like_file)
            fail_usage(fmt::format("{} can hold only one effect: for several, name a folder such as out/",
                                   folder.string()));
    }
    if (outputs.empty()) return std::nullopt;
    const Output& first = outputs.front();
    const Variant variant = combine(options.variations).front();
    const std::string in_folder = (fs::path("/") / variant.name / first.first_file).generic_string();
    return OutputRule{*first.folder / "",
                      first.first_file.empty() ? with_variant("", variant) + first.suffix : in_folder};
}

StepOptions options_for(const Input& input, StepOptions options) {
    for (const Output& output : outputs_in(options)) *output.folder /= stem_of(input) += output.suffix;
    return options;
}

}  // namespace nebula::cli

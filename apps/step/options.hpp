#pragma once

#include <optional>
#include <set>

#include "apps/cli/command_line.hpp"
#include "libnebula/bake/bake.hpp"

namespace nebula::cli {

enum class Backend : std::uint8_t { cpu, gpu, automatic };

struct StepOptions {
    SystemOptions system;
    Backend backend = Backend::cpu;
    std::set<std::uint64_t> steps{60};
    std::optional<std::filesystem::path> dump;
    bool dumps_lempo_records = false;
    std::optional<std::filesystem::path> snapshots;
    Look look = Look::sprite;
    PictureOptions picture;
    FlipbookOptions flipbook;

    // Sound counts: it is heard from the camera that frames the sprites.
    bool draws() const { return snapshots || flipbook.is_wanted(); }
    // A flipbook has its own frames, so alone it needs no run to the listed steps.
    bool visits_steps() const { return dump || snapshots || !flipbook.is_wanted(); }
    // Every file that will be written.
    std::vector<std::filesystem::path> outputs() const;
};

void declare_options(CommandLine& command, StepOptions& options);

// Refuses flags that contradict one another or would do nothing, and settles what they imply.
void settle_options(const CommandLine& command, StepOptions& options);

}  // namespace nebula::cli

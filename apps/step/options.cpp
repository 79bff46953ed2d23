#include "apps/step/options.hpp"

#include "libnebula/core/text.hpp"

namespace nebula::cli {
namespace {

constexpr std::uint64_t kMostSteps = 100'000'000;

// Any whole number that JavaScript holds exactly.
std::int64_t parse_seed(const std::string& text) {
    const bool is_negative = text.starts_with('-');
    const auto size =
        static_cast<std::int64_t>(parse_count(text.substr(is_negative ? 1 : 0), 0, (1ULL << 53) - 1));
    return is_negative ? -size : size;
}

std::set<std::uint64_t> parse_steps(const std::string& text) {
    std::set<std::uint64_t> steps;
    for (const std::string_view part : split(text, ','))
        steps.insert(parse_count(std::string(trim(part)), 0, kMostSteps));
    return steps;
}

}  // namespace

void declare_options(CommandLine& command, StepOptions& options) {
    command.group("Stepping");
    command.option("--seed", "N", "The seed, as given to three-nebula's setSeed (1)",
                   [&](const std::string& text) { options.system.seed = parse_seed(text); });
    command.option("--dt", "SECONDS", "The length of a step; any other changes the effect (0.0167)",
                   [&](const std::string& text) { options.system.dt = parse_number(text, 1e-6, 1e3); });
    command.option("--at", "N,N...", "The steps to report, dump or draw (60)",
                   [&](const std::string& text) { options.steps = parse_steps(text); });
    command.option("--dump", "FILE", "Write the particles' records, a JSON line for each step; - for stdout",
                   [&](const std::string& text) { options.dump = parse_path(text); });
}

}  // namespace nebula::cli

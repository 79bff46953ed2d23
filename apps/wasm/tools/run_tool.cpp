// `nebula pack ...`, and so for every tool.
#include <cstdio>
#include <map>

#include "apps/cli/tools.hpp"
#include "apps/wasm/call.hpp"

namespace nebula::wasm {
namespace {

// The arguments are the words of the command, from the tool's name on.
void run_tool(Options& /*options*/, Answer& answer) {
    const std::map<std::string, int (*)(int, char**)> tools = {
        {"atlas", cli::atlas_main},     {"export", cli::export_main},     {"inspect", cli::inspect_main},
        {"migrate", cli::migrate_main}, {"optimize", cli::optimize_main}, {"pack", cli::pack_main},
        {"step", cli::step_main},       {"unpack", cli::unpack_main},     {"verify", cli::verify_main}};
    std::vector<std::string> words;
    while (std::optional<std::string> word = next_argument()) words.push_back(std::move(*word));
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    answer.set("status", tools.at(words.at(0))(static_cast<int>(words.size()), argv.data()));
    std::fflush(nullptr);
}

}  // namespace

NEBULA_EXPORT(runTool) {
    answer_call(run_tool);
}

}  // namespace nebula::wasm

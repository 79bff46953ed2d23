// `nebula step ...`, and so for each tool that runs effects.
#include "apps/cli/tools.hpp"
#include "apps/wasm/call.hpp"
#include "apps/wasm/tool_table.hpp"

namespace nebula::wasm {

NEBULA_EXPORT(runTool) {
    run_tool_from({{"atlas", cli::atlas_main},
                   {"inspect", cli::inspect_main},
                   {"optimize", cli::optimize_main},
                   {"step", cli::step_main},
                   {"verify", cli::verify_main}});
}

}  // namespace nebula::wasm

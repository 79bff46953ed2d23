// `nebula pack ...`, and so for each tool that only converts files.
#include "apps/cli/tools.hpp"
#include "apps/wasm/call.hpp"
#include "apps/wasm/tool_table.hpp"

namespace nebula::wasm {

NEBULA_EXPORT(runTool) {
    run_tool_from({{"export", cli::export_main},
                   {"migrate", cli::migrate_main},
                   {"pack", cli::pack_main},
                   {"unpack", cli::unpack_main}});
}

}  // namespace nebula::wasm

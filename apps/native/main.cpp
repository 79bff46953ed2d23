// Compiled once for each tool.
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"

int main(int argc, char** argv) {
    nebula::reserve_closed_streams();
    nebula::clean_up_on_interrupts();
    return nebula::cli::NEBULA_TOOL_MAIN(argc, argv);
}

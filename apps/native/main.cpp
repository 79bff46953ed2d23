// Compiled once for each tool.
#include "apps/cli/tools.hpp"

int main(int argc, char** argv) {
    return nebula::cli::NEBULA_TOOL_MAIN(argc, argv);
}

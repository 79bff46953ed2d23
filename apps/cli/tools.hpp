// Each tool's main function. A native program has one, and a WebAssembly module has several.
#pragma once

namespace nebula::cli {

int atlas_main(int argc, char** argv);
int export_main(int argc, char** argv);
int inspect_main(int argc, char** argv);
int migrate_main(int argc, char** argv);
int optimize_main(int argc, char** argv);
int pack_main(int argc, char** argv);
int step_main(int argc, char** argv);
int unpack_main(int argc, char** argv);
int verify_main(int argc, char** argv);

}  // namespace nebula::cli

// Saves a migrated effect for the code that already loads it: with its wrapper, and in its own style.
#pragma once

#include "libbundle/open.hpp"
#include "libnebula/core/output_files.hpp"

namespace nebula {

enum class AssetForm { as_written, refs, embedded };

// Refs put their files in assets/ beside `file`. A Lempo file keeps its own form, whatever `form` is.
// Returns what the user should know.
Diagnostics write_migrated(OpenedEffect& effect, const std::filesystem::path& file, AssetForm form,
                           OutputFiles& output);

// Refuses an input that would lose code or comments, and leaves alone one that has nothing to change.
Diagnostics rewrite_in_place(OpenedEffect& effect, const std::filesystem::path& file, AssetForm form,
                             OutputFiles& output);

}  // namespace nebula

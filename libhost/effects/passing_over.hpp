// Decides which of the files that a search finds are no effects. A broken effect is never one of them.
#pragma once

#include <filesystem>
#include <optional>

#include "nebula/diagnostic.hpp"
#include "nebula/document.hpp"

namespace nebula {

// Why a file that a search found is not read as an effect.
struct PassedOver {
    Diagnostic note;
    // It may hold an effect, or have held one, so the user is told of it even without asking for detail.
    bool is_notable = false;
};

// What the folder that holds a file says of it.
enum class FolderRole {
    sources,
    build,       // a package's dist/, build/ or out/, which may also hold exported effects
    built_site,  // such a folder with a web page in it: the rest was copied or made from the sources
};

// `outer` is the role of the folder that holds it.
FolderRole role_of(const std::filesystem::path& folder, FolderRole outer);

bool is_bundle_name(const std::filesystem::path& file);
bool is_json_name(const std::filesystem::path& file);
bool is_script_name(const std::filesystem::path& file);

// For a file that is not worth opening, whatever it holds.
std::optional<PassedOver> pass_over_by_place(const std::filesystem::path& file, FolderRole role);

// For a file that does not open. Nothing when it is a broken effect, or cannot be read at all.
std::optional<PassedOver> pass_over_by_content(const std::filesystem::path& file);

// For a file that opens, which any JSON with a list of "emitters" does.
std::optional<PassedOver> pass_over_opened(const std::filesystem::path& file, const Document& document);

}  // namespace nebula

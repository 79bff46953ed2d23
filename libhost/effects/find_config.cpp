#include "libhost/effects/find_config.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libhost/effects/project_error.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_outside(const std::string& written) {
    fail(codes::kBadConfig, fmt::format("{} is not inside the config's folder; name other folders with {}",
                                        quote(Json(written)), option_name("asset_roots")));
}

// A config can come with a stranger's effect, so it opens no folder outside its own.
fs::path find_asset_root(const std::string& written, const fs::path& project) {
    if (may_name_drive(written)) fail_outside(written);
    std::error_code error;
    fs::path root = fs::canonical(project / written, error);
    if (error || !fs::is_directory(root, error))
        fail(codes::kBadConfig, quote(Json(written)) + " is not a folder");
    if (std::mismatch(project.begin(), project.end(), root.begin(), root.end()).first != project.end())
        fail_outside(written);
    return root;
}

// The diagnostic belongs to an effect's report, so its message says where in the config the fault is.
[[noreturn]] void fail_in(const fs::path& file, const Diagnostic& cause) {
    Diagnostic in_place = cause;
    in_place.code = codes::kBadConfig.name;
    throw ProjectError(
        diagnose(codes::kBadConfig,
                 fmt::format("{}:{}:{}: {}", system_spelling(file), std::max<std::size_t>(cause.line, 1),
                             std::max<std::size_t>(cause.column, 1), cause.message)),
        file, in_place);
}

Config load_config(const fs::path& file, const Limits& limits) {
    const FileContent content = map_file(file, contracts::kDocumentBytesLimit, limits);
    const ConfigOptions options{
        [&](const std::string& written) { return find_asset_root(written, file.parent_path()); }};
    try {
        Config config = read_config(content.bytes(), options);
        config.file = file;
        return config;
    } catch (const Error& error) {
        fail_in(file, error.diagnostics().front());
    }
}

}  // namespace

Config find_config(const fs::path& folder, const Limits& limits) {
    std::error_code error;
    for (fs::path at = identity_of(folder); !at.empty(); at = at.parent_path()) {
        const fs::path file = at / "nebula.config.json";
        if (fs::is_regular_file(file, error)) return load_config(file, limits);
        if (!at.has_relative_path()) break;
    }
    return {};
}

}  // namespace nebula

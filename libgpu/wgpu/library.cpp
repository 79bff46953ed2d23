#include "libgpu/wgpu/library.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "libhost/process/process.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/shared_library.hpp"

namespace nebula::gpu {
namespace {

// Its structs change from one version to the next, so a copy that the system may have is not used.
WgpuLibrary load() {
    const std::filesystem::path folder = program_file().parent_path().parent_path() / "lib/nebula";
    const std::string name = "/" / folder / "libwgpu_native";
    try {
        const SharedLibrary library({name, 27, "the GPU", "", codes::kGpuUnavailable});
        WgpuLibrary functions{};
#define NEBULA_BIND(name) library.bind("wgpu" #name, functions.name);
        NEBULA_WGPU_FUNCTIONS(NEBULA_BIND)
#undef NEBULA_BIND
        return functions;
    } catch (const Error& error) {
        fail(codes::kGpuUnavailable, error.diagnostics().front().message,
             fmt::format("add it with {} {}, or use {} cpu", option_name("the install component gpu, under"),
                         folder.parent_path().parent_path().string(), option_name("backend")));
    }
}

}  // namespace

const WgpuLibrary& wgpu() {
    static const WgpuLibrary library = load();
    return library;
}

}  // namespace nebula::gpu

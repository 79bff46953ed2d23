#include "apps/cli/flag_spellings.hpp"

#include <algorithm>

namespace nebula::cli {
namespace {

struct Spelling {
    std::string_view option;
    std::string_view flag;
};

constexpr Spelling kSpellings[] = {
    {"a remote that follows URLs", "--allow-network"},
    {"DirectoryResolver's roots", "--asset-root"},
    {"asset_roots", "--asset-root"},
    {"backend", "--backend"},
    {"bake_flipbook()", "nebula-step"},
    {"camera", "--camera"},
    {"columns", "--columns"},
    {"direction", "--view"},
    {"duration", "--duration"},
    {"embed_assets", "--embed"},
    {"FlipbookOutputs::wav", "--wav"},
    {"exclude", "--exclude"},
    {"fit = 99", "--fit 99"},
    {"fit", "--fit"},
    {"fov", "--fov"},
    {"fps", "--fps"},
    {"frames", "--frames"},
    {"Framing::automatic", "--camera auto"},
    {"in_place = false", "-o"},
    {"in_place", "--in-place"},
    {"migrate() with in_place", "nebula-migrate --in-place"},
    {"migrate()", "nebula-migrate -o"},
    {"optimize() with a quality", "nebula-optimize --quality 40"},
    {"optimize()", "nebula-optimize"},
    {"page", "--page"},
    {"read_document()", "nebula-pack"},
    {"record_golden()", "--update"},
    {"RecordFormat::lempo", "--record lempo"},
    {"remote", "--asset-url"},
    {"repair() with the code", "nebula-migrate --fix-code"},
    {"repair()", "nebula-migrate --fix"},
    {"retry.timeout", "--network-timeout"},
    {"size", "--size"},
    {"start", "--start"},
    {"supersample", "--supersample"},
    {"SystemOptions::move", "--move"},
    {"takes_proportions", "--size auto"},
    {"target", "--target"},
    {"three", "--three"},
    {"the install component gpu, under", "cmake --install build --component gpu --prefix"},
    {"to_bundle()", "nebula-pack"},
    {"to_embedded()", "nebula-export --mode embed"},
    {"to_files() with a base_url", "nebula-export --mode refs --base-url URL"},
    {"to_files()", "--mode refs"},
};

constexpr std::string_view kLimitPrefix = "limits.";

// limits.asset_bytes is --max-asset-bytes.
std::string flag_for_limit(std::string_view option) {
    std::string flag = "--max-" + std::string(option.substr(kLimitPrefix.size()));
    std::replace(flag.begin(), flag.end(), '_', '-');
    return flag;
}

}  // namespace

std::string flag_for(std::string_view option) {
    if (option.starts_with(kLimitPrefix)) return flag_for_limit(option);
    for (const Spelling& spelling : kSpellings) {
        if (spelling.option == option) return std::string(spelling.flag);
    }
    return {};
}

}  // namespace nebula::cli

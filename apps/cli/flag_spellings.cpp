#include "apps/cli/flag_spellings.hpp"

#include <algorithm>

namespace nebula::cli {
namespace {

struct Spelling {
    std::string_view option;
    std::string_view flag;
};

constexpr Spelling kSpellings[] = {
    {"RecordFormat::lempo", "--record lempo"},
    {"a remote that follows URLs", "--allow-network"},
    {"a soundtrack", "--wav"},
    {"an automatic camera", "--camera auto"},
    {"asset_roots", "--asset-root"},
    {"backend", "--backend"},
    {"bake_flipbook()", "nebula-step"},
    {"camera", "--camera"},
    {"columns", "--columns"},
    {"duration", "--duration"},
    {"embed_assets", "--embed"},
    {"fov", "--fov"},
    {"fps", "--fps"},
    {"frames", "--frames"},
    {"in_place", "--in-place"},
    {"in_place = false", "-o"},
    {"migrate()", "nebula-migrate -o"},
    {"migrate() with in_place", "nebula-migrate --in-place"},
    {"read_document()", "nebula-pack"},
    {"record_golden()", "--update"},
    {"remote", "--asset-url"},
    {"repair()", "nebula-migrate --fix"},
    {"repair() with the code", "nebula-migrate --fix-code"},
    {"retry.timeout", "--network-timeout"},
    {"size", "--size"},
    {"start", "--start"},
    {"supersample", "--supersample"},
    {"the install component gpu, under", "cmake --install build --component gpu --prefix"},
    {"to_bundle()", "nebula-pack"},
    {"to_embedded()", "nebula-export --mode embed"},
    {"to_files()", "--mode refs"},
    {"to_files() with a base_url", "nebula-export --mode refs --base-url URL"},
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

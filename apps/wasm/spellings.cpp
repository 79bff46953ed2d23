#include "apps/wasm/spellings.hpp"

#include <map>

#include "apps/cli/flag_spellings.hpp"
#include "apps/wasm/options.hpp"

namespace nebula::wasm {
namespace {

using Spellings = std::map<std::string_view, std::string_view>;

std::string spelled(std::string_view option, const Spellings& spellings) {
    if (option.starts_with("limits.")) return camel_case(option);
    const auto found = spellings.find(option);
    return found == spellings.end() ? cli::flag_for(option) : std::string(found->second);
}

}  // namespace

std::string function_option_for(std::string_view option) {
    return spelled(option, {{"a remote that follows URLs", "nebula-pack --allow-network"},
                            {"DirectoryResolver's roots", "the option assets"},
                            {"remote", "nebula-pack --asset-url"},
                            {"bake_flipbook()", "bake()"},
                            {"camera", "camera"},
                            {"columns", "columns"},
                            {"direction", "view"},
                            {"fit = 99", "fit: 99"},
                            {"fit", "fit"},
                            {"takes_proportions", "autoSize: true"},
                            {"duration", "span.duration"},
                            {"embed_assets", "assetForm: 'embed'"},
                            {"FlipbookOutputs::wav", "sound: true"},
                            {"fov", "camera.fov"},
                            {"fps", "span.fps"},
                            {"frames", "span.frames"},
                            {"Framing::automatic", "camera: 'auto'"},
                            {"in_place = false", "inPlace: false"},
                            {"in_place", "inPlace"},
                            {"migrate() with in_place", "migrate() with inPlace"},
                            {"migrate()", "migrate()"},
                            {"read_document()", "pack()"},
                            {"repair() with the code", "migrate() with the fixCodes entry"},
                            {"repair()", "migrate() with fix"},
                            {"size", "size"},
                            {"start", "span.start"},
                            {"supersample", "supersample"},
                            {"SystemOptions::move", "the option move"},
                            {"to_bundle()", "pack()"},
                            {"to_embedded()", "migrate() with assetForm: 'embed'"}});
}

std::string plugin_option_for(std::string_view option) {
    return spelled(option, {{"a remote that follows URLs", "the plugin's option allowNetwork"},
                            {"DirectoryResolver's roots", "\"assetRoots\" in nebula.config.json"},
                            {"asset_roots", "the plugin's option assetRoots"},
                            {"remote", "the plugin's option assetUrls"}});
}

}  // namespace nebula::wasm

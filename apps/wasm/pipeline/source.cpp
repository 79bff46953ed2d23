#include "apps/wasm/pipeline/source.hpp"

#include <fmt/core.h>

#include "apps/wasm/spellings.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::wasm {
namespace {

class GivenAssets : public MemoryResolver {
public:
    // The usual message would advise a folder.
    std::optional<Asset> resolve_path(std::string_view path) const override {
        if (std::optional<Asset> asset = MemoryResolver::resolve_path(path)) return asset;
        fail(codes::kAssetMissing,
             fmt::format("\"{}\" is not among the assets that were passed", clip(path, 100)),
             "add its bytes to the option assets, with that path as their key");
    }

    std::vector<std::string> places() const override { return {"the assets that were passed"}; }
};

}  // namespace

Document read_source(Options& options, DocumentOptions how) {
    how.limits = options.limits();
    options.check_all_taken();
    std::string source = next_argument().value_or("");
    if (looks_like_bundle(source)) return read_bundle(source, how);
    GivenAssets assets;
    while (const std::optional<std::string> path = next_argument())
        assets.add_file(*path, Asset(next_argument().value_or("")));
    return read_document(std::move(source), assets, how);
}

Config read_settings(const Json& settings) {
    Config config;
    try {
        config = read_config(write_json(settings, kCompactJson));
    } catch (const Error& error) {
        // Its line would be one of text that the caller has never seen.
        const Diagnostic& fault = error.diagnostics().front();
        fail(codes::kUsage, fmt::format("in the options, at {}: {}", fault.pointer, fault.message),
             fault.fix);
    }
    if (config.is_target_auto) {
        fail(codes::kTargetUnresolved, "the target is auto, and there is no project here to read it from",
             "name the release, such as \"10.0.3\"");
    }
    return config;
}

void answer_function(const std::function<void(Options&, Answer&)>& operation) {
    spell_options_with(function_option_for);
    answer_call(operation);
}

}  // namespace nebula::wasm

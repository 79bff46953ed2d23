// What a bundler's plugin asks for: the effect at a path, checked, and with its assets as files.
#include <nebula/verify.hpp>

#include "apps/cli/finding_text.hpp"
#include "apps/cli/repeats.hpp"
#include "apps/cli/support.hpp"
#include "apps/wasm/call.hpp"
#include "apps/wasm/spellings.hpp"
#include "libhost/http/http_resolver.hpp"
#include "libhost/http/url.hpp"

namespace nebula::wasm {
namespace {

namespace fs = std::filesystem;

OpenOptions take_open_options(Options& options) {
    OpenOptions open{.document = {.limits = options.limits()}, .resolves_target = true};
    for (const std::string& root : options.texts("assetRoots")) {
        if (!is_folder(typed_path(root))) fail(codes::kUsage, "assetRoots: " + root + " is not a folder");
        open.asset_roots.push_back(typed_path(root));
    }
    HttpOptions http{.cache_folder = default_cache_folder()};
    http.bases = options.texts("assetUrls");
    http.follows_urls = options.flag("allowNetwork").value_or(false);
    for (const std::string& base : http.bases) {
        if (!is_http_url(base)) fail(codes::kUsage, "assetUrls: " + shown_url(base) + " is no http(s) URL");
    }
    if (http.follows_urls || !http.bases.empty())
        open.document.remote = std::make_shared<HttpResolver>(http, open.document.limits);
    options.take("include");  // the plugin has used it to choose this file
    options.check_all_taken();
    return open;
}

// Each finding as the tools would print it.
Json to_messages(const fs::path& file, const Diagnostics& findings) {
    Json messages = Json::array();
    const std::string name = system_spelling(file);
    for (const cli::Repeated& repeated : cli::fold_repeats(findings)) {
        messages.push_back({{"severity", cli::name_of(repeated.first.severity)},
                            {"code", repeated.first.code},
                            {"message", repeated.first.message},
                            {"text", cli::describe(name, repeated)},
                            {"file", name},
                            {"line", repeated.first.line},
                            {"column", repeated.first.column}});
    }
    return messages;
}

// The URLs of the assets start with a hash of the effect, which no text in the effect can hold.
void add_module_files(const Document& document, Answer& answer) {
    const std::string base = AssetRef::of(document.json()).hex();
    answer.set("base", base);
    answer.add_files(to_files(document, {.base_url = base}));
}

void compile_effect(Options& options, Answer& answer) {
    spell_options_with(plugin_option_for);
    const fs::path file = typed_path(next_argument().value_or(""));
    const OpenOptions open = take_open_options(options);
    try {
        OpenedEffect effect = open_effect(file, open);
        // The page is about to hand this effect to stock three-nebula.
        effect.config.grades.try_emplace(std::string(codes::kNotForStock.name), Severity::warning);
        // A run would make every save wait for the longest effect. nebula-verify does that, in CI.
        const Diagnostics findings = verify(effect.document, {.config = effect.config, .runs = false});
        if (!has_errors(findings)) add_module_files(effect.document, answer);
        answer.set("messages", to_messages(file, findings));
    } catch (const ProjectError& error) {
        answer.set("messages", to_messages(error.file().empty() ? file : error.file(), {error.cause()}));
    } catch (const std::exception&) {
        answer.set("messages", to_messages(file, cli::diagnose_current_exception()));
    }
}

}  // namespace

NEBULA_EXPORT(compileEffect) {
    answer_call(compile_effect);
}

}  // namespace nebula::wasm

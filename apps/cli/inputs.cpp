#include "apps/cli/inputs.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "libbundle/manifest.hpp"
#include "libbundle/open.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::cli {
namespace {

namespace fs = std::filesystem;

bool is_bundle_name(const fs::path& path) {
    return to_lower(path.extension().string()) == ".nebula";
}

bool is_text_name(const fs::path& path) {
    constexpr std::array kExtensions = {".json", ".jsonc", ".json5", ".js", ".mjs",
                                        ".cjs",  ".ts",    ".mts",   ".cts"};
    return std::find(kExtensions.begin(), kExtensions.end(), to_lower(path.extension().string())) !=
           kExtensions.end();
}

// Whether the text has one of the signs, with or without quotes and spaces.
bool mentions(std::string_view text, std::initializer_list<std::string_view> signs) {
    for (const std::string_view sign : signs) {
        const std::string_view key = sign.substr(0, sign.find(':'));
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            std::string found(text.substr(at, key.size() + 64));
            std::erase_if(found, [](char c) { return c <= ' ' || c == '"' || c == '\''; });
            if (found.starts_with(sign)) return true;
        }
    }
    return false;
}

// Lempo's keys are common words, so the text decides only where there is no value to look at.
bool may_be_lempo(const SourceText& source) {
    if (!mentions(source.text(), {"emitter:{", "states:["})) return false;
    try {
        return looks_like_lempo(read_text(source, {}));
    } catch (const Error&) {
        return mentions(source.text(), {"type:2d", "type:3d", "role:birth", "role:death", "emissionZone:{"});
    }
}

// A file that cannot be read is given the benefit of the doubt, so that its failure is reported.
bool may_be_effect(const fs::path& file) {
    try {
        const SourceText source(FileContent::read(file, contracts::kBundleBytesLimit, {}));
        return mentions(source.text(), {"emitters:[", "particleSystemState:{", "headerState:{"}) ||
               may_be_lempo(source);
    } catch (const Error&) {
        return true;
    }
}

Diagnostics warn_of_hidden_effects(const fs::path& bundle) {
    Diagnostics warnings;
    std::error_code error;
    const std::set<fs::path> files(fs::directory_iterator(bundle, error), {});
    for (const fs::path& file : files) {
        if (file.filename() == kSystemName || !is_text_name(file) || !may_be_effect(file)) continue;
        warnings.push_back(
            diagnose(codes::kInputHidden,
                     fmt::format("this folder is an unpacked bundle, so {} was not read", file.string()),
                     "move that file out, or name it as an input"));
    }
    return warnings;
}

void search_folder(const fs::path& folder, const fs::path& relative, const Search& search,
                   std::vector<Input>& found) {
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) {
        const std::string message = fmt::format("cannot read {}: {}", folder.string(), error.message());
        found.push_back({folder, relative, false, {diagnose(codes::kCannotRead, message)}});
    }
    if (search.folders != nullptr) search.folders->push_back(folder);
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
        const fs::path& path = entry.path();
        const fs::path name = path.filename();
        if (name.string().starts_with('.') || name == "node_modules") continue;
        if (entry.is_regular_file(error)) {
            const bool is_wanted = is_bundle_name(name) || (is_text_name(name) && !search.bundles_only);
            if (is_wanted) found.push_back({path, relative / name, true});
        } else if (!entry.is_directory(error) || entry.is_symlink(error) ||
                   fs::equivalent(path, search.output_folder, error)) {
            continue;
        } else if (!is_unpacked_bundle(path)) {
            search_folder(path, relative / name, search, found);
        } else if (!search.bundles_only) {
            found.push_back({path, relative / name, true, warn_of_hidden_effects(path)});
        }
    }
}

// What nebula-export --mode refs writes: system.json, perhaps assets/, and nothing else.
bool is_refs_export(const fs::path& folder) {
    std::error_code error;
    const auto is_ours = [](const fs::directory_entry& entry) {
        return entry.path().filename() == kSystemName || entry.path().filename() == "assets";
    };
    return fs::is_regular_file(folder / kSystemName, error) &&
           std::all_of(fs::directory_iterator(folder, error), {}, is_ours);
}

Input named_input(const fs::path& argument) {
    std::error_code error;
    if (argument == "-" || !fs::is_directory(argument, error)) return {argument, argument.filename()};
    fs::path name = identity_of(argument).filename();
    if (is_refs_export(argument)) return {argument / kSystemName, name += ".json"};
    return {argument, name, false, warn_of_hidden_effects(argument)};
}

}  // namespace

std::vector<Input> find_inputs(const std::vector<fs::path>& arguments, const Search& search) {
    std::vector<Input> inputs;
    for (const fs::path& argument : arguments) {
        if (is_folder_to_search(argument)) {
            search_folder(argument, {}, search, inputs);
        } else {
            inputs.push_back(named_input(argument));
        }
    }
    if (arguments.size() > 1) {
        std::set<fs::path> seen;
        std::erase_if(inputs, [&](const Input& input) {
            return !seen.insert(fs::absolute(input.path).lexically_normal()).second;
        });
    }
    return inputs;
}

bool is_folder_to_search(const fs::path& argument) {
    std::error_code error;
    return argument != "-" && fs::is_directory(argument, error) && !is_unpacked_bundle(argument) &&
           !is_refs_export(argument);
}

bool is_something_else(const Input& input) {
    std::error_code error;
    return input.was_found && !is_bundle_name(input.path) && !fs::is_directory(input.path, error) &&
           !may_be_effect(input.path);
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) real = fs::absolute(path).lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

}  // namespace nebula::cli

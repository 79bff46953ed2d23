#include "libhost/effects/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "libbundle/manifest.hpp"
#include "libhost/effects/exclusions.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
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

// A file that cannot be read is given the benefit of the doubt, so that its failure is reported.
bool may_hold_effect(const fs::path& file) {
    try {
        return may_be_effect(map_file(file, contracts::kBundleBytesLimit, {}).bytes());
    } catch (const Error&) {
        return true;
    }
}

Diagnostics warn_of_hidden_effects(const fs::path& bundle) {
    Diagnostics warnings;
    std::error_code error;
    const std::set<fs::path> files(fs::directory_iterator(bundle, error), {});
    for (const fs::path& file : files) {
        if (file.filename() == kSystemName || !is_text_name(file) || !may_hold_effect(file)) continue;
        warnings.push_back(
            diagnose(codes::kInputHidden,
                     fmt::format("this folder is an unpacked bundle, so {} was not read", file.string()),
                     "move that file out, or name it as an input"));
    }
    return warnings;
}

void search_folder(const fs::path& folder, const fs::path& relative, const Search& search,
                   const Exclusions& exclusions, std::vector<Input>& found) {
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
        if (exclusions.leave_out(relative / name)) continue;
        if (entry.is_regular_file(error)) {
            const bool is_wanted = is_bundle_name(name) || (is_text_name(name) && !search.bundles_only);
            if (is_wanted) found.push_back({path, relative / name, true});
        } else if (!entry.is_directory(error) || entry.is_symlink(error) ||
                   fs::equivalent(path, search.output_folder, error)) {
            continue;
        } else if (!is_unpacked_bundle(path)) {
            search_folder(path, relative / name, search, exclusions, found);
        } else if (!search.bundles_only) {
            found.push_back({path, relative / name, true, warn_of_hidden_effects(path)});
        }
    }
}

// What an export to a folder writes: system.json, perhaps assets/, and nothing else.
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
            search_folder(argument, {}, search, Exclusions(argument, search.exclude, search.open), inputs);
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

std::variant<OpenedEffect, PassedOver> open_input(const Input& input, const OpenOptions& options) {
    if (input.passed_over) return *input.passed_over;
    try {
        return open_effect(input.path, options);
    } catch (const Error&) {
        if (is_something_else(input)) return PassedOver{diagnose(codes::kPassedOver, "not an effect")};
        throw;
    }
}

bool is_something_else(const Input& input) {
    std::error_code error;
    return input.was_found && !is_bundle_name(input.path) && !fs::is_directory(input.path, error) &&
           !may_hold_effect(input.path);
}

}  // namespace nebula

#include "apps/cli/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

void search_folder(const fs::path& folder, const fs::path& relative, const Search& search,
                   std::vector<Input>& found) {
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) {
        const std::string message = fmt::format("cannot read {}: {}", folder.string(), error.message());
        found.push_back({folder, relative, false, {diagnose(codes::kCannotRead, message)}});
    }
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
            found.push_back({path, relative / name, true});
        }
    }
}

// Whether the text has `emitters: [`, with or without quotes.
bool lists_emitters(std::string_view text) {
    constexpr std::string_view kKey = "emitters";
    for (std::size_t at = text.find(kKey); at != std::string_view::npos; at = text.find(kKey, at + 1)) {
        std::string after(text.substr(at + kKey.size(), 64));
        std::erase_if(after, [](char c) { return c <= ' ' || c == '"' || c == '\''; });
        if (after.starts_with(":[")) return true;
    }
    return false;
}

}  // namespace

std::vector<Input> find_inputs(const std::vector<fs::path>& arguments, const Search& search) {
    std::vector<Input> inputs;
    for (const fs::path& argument : arguments) {
        std::error_code error;
        if (is_folder_to_search(argument)) {
            search_folder(argument, {}, search, inputs);
        } else {
            inputs.push_back(
                {argument,
                 (fs::is_directory(argument, error) ? identity_of(argument) : argument).filename()});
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
    return argument != "-" && fs::is_directory(argument, error) && !is_unpacked_bundle(argument);
}

bool is_something_else(const Input& input, const Diagnostics& failure) {
    std::error_code error;
    if (!input.was_found || is_bundle_name(input.path) || fs::is_directory(input.path, error)) return false;
    if (failure.front().code == codes::kNotAnEffect.name) return true;
    try {
        return !lists_emitters(
            SourceText(FileContent::read(input.path, contracts::kBundleBytesLimit, {})).text());
    } catch (const Error&) {
        return false;
    }
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) real = fs::absolute(path).lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

}  // namespace nebula::cli

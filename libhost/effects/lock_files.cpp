#include "libhost/effects/lock_files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

using LockEntries = std::vector<LockEntry>;

std::string text_or_empty(const Json* value) {
    return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

void for_each_entry(const Json* object, const std::function<void(const std::string&, const Json&)>& visit) {
    if (object == nullptr || !object->is_object()) return;
    for (const auto& item : object->items()) visit(item.key(), item.value());
}

// Version 1 has a tree of "dependencies". Versions 2 and 3 list "packages" by the folder that each is put in.
LockEntries read_npm_lock(const SourceText& text, std::string_view package) {
    const Json lock = read_text(text, {});
    const Json* packages = find_member(&lock, "packages");
    if (packages == nullptr) {
        const Json* entry = find_member(find_member(&lock, "dependencies"), package);
        if (entry == nullptr) return {};
        return {{text_or_empty(find_member(entry, "version")), "."}};
    }
    LockEntries entries;
    const std::string end = "/node_modules/" + std::string(package);
    for_each_entry(packages, [&](const std::string& key, const Json& entry) {
        const std::string folder = key.starts_with("node_modules/") ? "./" + key : key;
        if (!folder.ends_with(end)) return;
        const std::string user = folder.substr(0, folder.size() - end.size());
        // Another package's private copy is not what the app draws with.
        if (user.find("node_modules/") != std::string::npos) return;
        const Json* linked = find_member(packages, text_or_empty(find_member(&entry, "resolved")));
        const bool is_link = entry.contains("link") && linked != nullptr;
        entries.push_back({text_or_empty(find_member(is_link ? linked : &entry, "version")), user});
    });
    return entries;
}

// "three": ["three@0.150.1", ...]. A workspace's own copy has that workspace's name before its key.
LockEntries read_bun_lock(const SourceText& text, std::string_view package) {
    const Json lock = read_text(text, {});
    LockEntries entries;
    const auto add = [&](const std::string& key, const std::string& user) {
        const Json* entry = find_member(find_member(&lock, "packages"), key);
        if (entry != nullptr && entry->is_array() && !entry->empty())
            entries.push_back({text_or_empty(&entry->front()), user});
    };
    add(std::string(package), ".");
    for_each_entry(find_member(&lock, "workspaces"), [&](const std::string& folder, const Json& workspace) {
        add(text_or_empty(find_member(&workspace, "name")) + "/" + std::string(package), folder);
    });
    return entries;
}

std::string_view without_quotes(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \"'");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \"'") + 1 - first);
}

using KeyPath = std::vector<std::string_view>;

// Visits each line that has a value, with its key and those that it is indented under. That is all the YAML
// that these machine-written files need, and Yarn 1's own format, `key "value"`, which is not YAML.
void for_each_value(std::string_view text,
                    const std::function<void(const KeyPath&, std::string_view)>& visit) {
    KeyPath keys;
    std::vector<std::size_t> indents;
    for (const std::string_view whole_line : split(text, '\n')) {
        const std::string_view line = trim(whole_line);
        if (line.empty() || line.starts_with('#')) continue;
        if (line.starts_with("<<<<<<<")) fail(codes::kSyntax, "it has a merge conflict");
        const std::size_t indent = whole_line.find_first_not_of(" \t");
        for (; !indents.empty() && indents.back() >= indent; indents.pop_back()) keys.pop_back();
        const std::size_t gap = line.ends_with(':') ? line.size() : std::min(line.find(' '), line.size());
        const std::string_view key = line.substr(0, gap);
        indents.push_back(indent);
        keys.push_back(without_quotes(key.substr(0, key.size() - (key.ends_with(':') ? 1 : 0))));
        if (gap < line.size()) visit(keys, without_quotes(line.substr(gap)));
    }
}

// A block is headed by all that it satisfies: `three@^0.150.0, three@^0.150.1`. Berry puts npm: before a
// range.
LockEntries read_yarn_lock(const SourceText& text, std::string_view package) {
    LockEntries entries;
    const std::string start = std::string(package) + "@";
    for_each_value(text.text(), [&](const KeyPath& keys, std::string_view version) {
        if (keys.size() != 2 || keys[1] != "version") return;
        for (const std::string_view quoted : split(keys[0], ',')) {
            const std::string_view request = without_quotes(quoted);
            if (!request.starts_with(start)) continue;
            const std::string range(request.substr(start.size()));
            entries.push_back({std::string(version), std::nullopt, range});
            if (range.starts_with("npm:"))
                entries.push_back({std::string(version), std::nullopt, range.substr(4)});
        }
    });
    return entries;
}

// The version in a key of "packages": /three/0.150.1 in version 5, /three@0.150.1 in 6, three@0.150.1 in 9.
std::optional<std::string> version_in_pnpm_key(std::string_view key, std::string_view package) {
    if (key.starts_with('/')) key.remove_prefix(1);
    if (!key.starts_with(package) || key.find_first_of("@/", package.size()) != package.size())
        return std::nullopt;
    return std::string(key.substr(package.size() + 1));
}

// Each workspace is under "importers"; before version 9, a lone package is at the top. Version 5 has
// `three: 0.150.1`, and later ones a "version" below the name.
LockEntries read_pnpm_lock(const SourceText& text, std::string_view package) {
    LockEntries direct;
    LockEntries indirect;
    for_each_value(text.text(), [&](const KeyPath& keys, std::string_view value) {
        if (keys.size() == 3 && keys[0] == "packages") {
            if (const auto version = version_in_pnpm_key(keys[1], package)) indirect.push_back({*version});
        }
        const bool is_importer = keys.size() > 2 && keys[0] == "importers";
        const auto below = std::span(keys).subspan(is_importer ? 2 : 0);
        const bool is_version = below.size() == 2 || (below.size() == 3 && below[2] == "version");
        if (is_version && below[1] == package &&
            std::count(kDependencyLists.begin(), kDependencyLists.end(), below[0]) > 0)
            direct.push_back({std::string(value), std::string(is_importer ? keys[1] : ".")});
    });
    return direct.empty() ? indirect : direct;
}

constexpr std::array<LockFormat, 5> kLockFormats{{{"npm-shrinkwrap.json", read_npm_lock},
                                                  {"package-lock.json", read_npm_lock},
                                                  {"yarn.lock", read_yarn_lock, true},
                                                  {"pnpm-lock.yaml", read_pnpm_lock},
                                                  {"bun.lock", read_bun_lock}}};

}  // namespace

std::span<const LockFormat> lock_formats() {
    return kLockFormats;
}

}  // namespace nebula

#include "libhost/effects/packages.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <set>

#include "libhost/effects/lock_files.hpp"
#include "libhost/effects/project_error.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/read_file.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

// 10.0.3 of "10.0.3-beta.1", "10.0.3(three@0.150.1)" or "npm:fork@10.0.3". Nothing for a URL or a link.
std::optional<std::string> plain_version(std::string_view written) {
    written = written.substr(0, written.find('('));
    if (!written.empty() && !is_digit(written.front())) written.remove_prefix(written.rfind('@') + 1);
    const std::string_view version = written.substr(0, written.find_first_of("-+_"));
    const bool is_release = std::count(version.begin(), version.end(), '.') == 2 && parse_release(version);
    return is_release ? std::optional<std::string>(version) : std::nullopt;
}

class ReleaseFinder {
public:
    ReleaseFinder(const fs::path& start, std::string_view package, const Limits& limits)
        : start_(start), package_(package), limits_(limits) {}

    PackageRelease find() && {
        for (fs::path folder = start_;; folder = folder.parent_path()) {
            visited_.push_back(folder);
            std::optional<std::string> version = installed_in(folder);
            if (!version) version = locked_in(folder);
            if (version) return {*version, std::move(sources_)};
            if (!folder.has_relative_path()) fail_absent();
        }
    }

private:
    using Versions = std::set<std::string>;

    std::optional<std::string> installed_in(const fs::path& folder) {
        const fs::path file = folder / "node_modules" / package_ / "package.json";
        if (!is_plain_file(file)) return std::nullopt;
        const Json manifest = read_manifest(file);
        const Json* version = find_member(&manifest, "version");
        if (version == nullptr || !version->is_string()) fail_in(file, "has no version");
        return checked(version->get<std::string>(), file);
    }

    std::optional<std::string> locked_in(const fs::path& folder) {
        std::optional<std::string> agreed;
        std::string_view earlier;
        for (const LockFormat& format : lock_formats()) {
            const fs::path file = folder / format.file_name;
            if (!is_plain_file(file)) continue;
            const Versions versions = versions_in(file, format);
            if (versions.empty()) continue;
            if (versions.size() > 1) {
                const std::vector<std::string> all(versions.begin(), versions.end());
                fail_in(file,
                        fmt::format("has {}, and the effect's package depends on none", join(all, " and ")));
            }
            if (agreed && *agreed != *versions.begin())
                fail_in(file, fmt::format("has {}, and {} has {}", *versions.begin(), earlier, *agreed));
            agreed = *versions.begin();
            earlier = format.file_name;
        }
        if (!agreed && is_plain_file(folder / "bun.lockb"))
            fail_in(folder / "bun.lockb", "is binary, and only the text form, bun.lock, can be read");
        return agreed;
    }

    // What the nearest package that depends on it gets. An effect that lies apart from the apps of a monorepo
    // could be for any of them.
    Versions versions_in(const fs::path& file, const LockFormat& format) {
        const std::vector<LockEntry> entries =
            reading(file, [&](const SourceText& text) { return format.read(text, package_); });
        for (const fs::path& folder : visited_) {
            const std::string user = folder.lexically_relative(file.parent_path()).generic_string();
            const std::optional<std::string> range = format.goes_by_range ? range_in(folder) : std::nullopt;
            for (const LockEntry& entry : entries) {
                if (entry.user == user || (range && entry.range == range))
                    return {checked(entry.version, file)};
            }
        }
        Versions versions;
        for (const LockEntry& entry : entries) versions.insert(checked(entry.version, file));
        return versions;
    }

    // What the package.json in `folder` asks for, such as ^10.0.3.
    std::optional<std::string> range_in(const fs::path& folder) {
        if (!is_plain_file(folder / "package.json")) return std::nullopt;
        const Json manifest = read_manifest(folder / "package.json");
        for (const std::string_view list : kDependencyLists) {
            const Json* range = find_member(find_member(&manifest, list), package_);
            if (range != nullptr && range->is_string()) return range->get<std::string>();
        }
        return std::nullopt;
    }

    Json read_manifest(const fs::path& file) {
        return reading(file, [](const SourceText& text) { return read_text(text, {}); });
    }

    template <typename Read>
    std::invoke_result_t<Read, SourceText> reading(const fs::path& file, const Read& read) {
        sources_.push_back(file);
        try {
            return read(SourceText(map_file(file, contracts::kDocumentBytesLimit, limits_)));
        } catch (const Error& error) {
            const Diagnostic& cause = error.diagnostics().front();
            const std::string place = cause.line > 0 ? fmt::format(" at line {}", cause.line) : "";
            fail_in(file, fmt::format("cannot be read{}: {}", place, cause.message));
        }
    }

    std::string checked(const std::string& written, const fs::path& file) const {
        const std::optional<std::string> version = plain_version(written);
        const bool fits = version && (package_ != kThreePackage ||
                                      (version->starts_with("0.") && !version->starts_with("0.0.")));
        if (!fits) fail_in(file, fmt::format("gives \"{}\", which is no release of it", clip(written)));
        return *version;
    }

    [[noreturn]] void fail_absent() const {
        const fs::path manifest = start_ / "package.json";
        if (is_plain_file(manifest))
            fail_in(manifest, "has no installed copy and no lock file that names it, beside it or above");
        fail_with({}, "no node_modules and no lock file has it, in the effect's folder or above");
    }

    [[noreturn]] void fail_in(const fs::path& file, const std::string& cause) const {
        fail_with(file, fmt::format("{} {}", system_spelling(file), cause));
    }

    [[noreturn]] void fail_with(const fs::path& file, const std::string& cause) const {
        const std::string_view setting = package_ == kThreePackage ? "three" : "target";
        const Diagnostic fault = diagnose(
            codes::kTargetUnresolved,
            fmt::format("the target is auto, and the release of {} is unknown: {}", package_, cause),
            fmt::format("install the project's packages, or name the release with {} or the config's \"{}\"",
                        option_name(setting), setting));
        throw ProjectError(fault, file, fault);
    }

    const fs::path& start_;
    std::string_view package_;
    const Limits& limits_;
    std::vector<fs::path> visited_;  // the nearest first
    std::vector<fs::path> sources_;
};

bool has_packages(const fs::path& folder) {
    const auto is_there = [&](const LockFormat& format) { return is_present(folder / format.file_name); };
    return is_present(folder / "package.json") || is_present(folder / "node_modules") ||
           is_present(folder / "bun.lockb") ||
           std::any_of(lock_formats().begin(), lock_formats().end(), is_there);
}

}  // namespace

fs::path nearest_package_folder(const fs::path& folder) {
    fs::path at = folder;
    while (at.has_relative_path() && !has_packages(at)) at = at.parent_path();
    return at;
}

PackageRelease find_package_release(const fs::path& folder, std::string_view package, const Limits& limits) {
    return ReleaseFinder(folder, package, limits).find();
}

}  // namespace nebula

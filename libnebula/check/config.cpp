#include "libnebula/check/config.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

namespace fs = std::filesystem;

void expect(bool holds, const Json& value, std::string_view what) {
    if (!holds) fail(codes::kBadConfig, fmt::format("{} is not {}", quote(value), what));
}

std::size_t index_of_name(const std::string& name, const std::vector<std::string_view>& names) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    fail(codes::kBadConfig, fmt::format("\"{}\" is not one of {}{}", clip(name), listed(names),
                                        did_you_mean(closest_name(name, names))));
}

// Calls `read` on each member, and points what it throws at that member.
void for_each_member(const Json& object, const std::function<void(const std::string&, const Json&)>& read) {
    expect(object.is_object(), object, "an object");
    for (const auto& item : object.items()) {
        try {
            read(item.key(), item.value());
        } catch (const Error& error) {
            Diagnostic diagnostic = error.diagnostics().front();
            diagnostic.pointer.insert(0, child_pointer("", item.key()));
            throw Error(std::move(diagnostic));
        }
    }
}

std::string text_of(const Json& value) {
    expect(value.is_string(), value, "text");
    return value.get<std::string>();
}

void read_budget(const std::string& name, const Json& value, Config::Budgets& budgets) {
    const std::array fields = {&budgets.peak_particles, &budgets.asset_bytes, &budgets.texture_size,
                               &budgets.overdraw};
    const std::size_t index = index_of_name(name, {"peakParticles", "assetBytes", "textureSize", "overdraw"});
    expect(value.is_number() && value.get<double>() >= 0, value, "a number, 0 or more");
    *fields[index] = value.get<double>();
}

std::optional<Severity> read_grade(const Json& value) {
    const std::size_t index = index_of_name(text_of(value), {"error", "warning", "info", "off"});
    return index < 3 ? std::optional(static_cast<Severity>(index)) : std::nullopt;
}

// A config can come with a stranger's effect, so it opens no folder outside its own.
fs::path read_asset_root(const Json& value, const fs::path& project) {
    std::error_code error;
    fs::path root = fs::canonical(project / text_of(value), error);
    expect(!error && fs::is_directory(root, error), value, "a folder");
    expect(std::mismatch(project.begin(), project.end(), root.begin(), root.end()).first == project.end(),
           value, "inside the config's folder; name other folders with " + option_name("asset_roots"));
    return root;
}

Config read_config(const Json& json, const fs::path& file) {
    const fs::path project = file.parent_path();
    Config config{file};
    for_each_member(json, [&](const std::string& key, const Json& value) {
        index_of_name(key, {"budgets", "assetRoots", "target", "codes", "$schema"});
        if (key == "budgets") {
            for_each_member(value, [&](const std::string& name, const Json& amount) {
                read_budget(name, amount, config.budgets);
            });
        } else if (key == "assetRoots") {
            expect(value.is_array(), value, "a list");
            for (const Json& root : value) config.asset_roots.push_back(read_asset_root(root, project));
        } else if (key == "target") {
            check_release_name(config.target.emplace(text_of(value)));
        } else if (key == "codes") {
            for_each_member(value, [&](const std::string& code, const Json& grade) {
                check_code_name(code);
                config.grades[code] = read_grade(grade);
            });
        }
    });
    return config;
}

// The diagnostic belongs to an effect's report, so its message says where in the config the fault is.
[[noreturn]] void fail_in(const fs::path& file, const Diagnostic& cause) {
    fail(codes::kBadConfig, fmt::format("{}:{}:{}: {}", file.string(), std::max<std::size_t>(cause.line, 1),
                                        std::max<std::size_t>(cause.column, 1), cause.message));
}

Config load_config(const fs::path& file, const Limits& limits) {
    const FileContent content = FileContent::read(file, contracts::kDocumentBytesLimit, limits);
    try {
        const SourceText source(content);
        const Json json = read_text(source, {});
        try {
            return read_config(json, file);
        } catch (const Error& error) {
            Diagnostics faults = error.diagnostics();
            place_diagnostics(source, {}, faults);
            throw Error(std::move(faults));
        }
    } catch (const Error& error) {
        fail_in(file, error.diagnostics().front());
    }
}

}  // namespace

Config find_config(const fs::path& folder, const Limits& limits) {
    std::error_code error;
    for (fs::path at = fs::canonical(folder, error); !at.empty();
         at = at.has_relative_path() ? at.parent_path() : fs::path()) {
        if (fs::is_regular_file(at / "nebula.config.json", error))
            return load_config(at / "nebula.config.json", limits);
    }
    return {};
}

void check_code_name(const std::string& name) {
    std::vector<std::string_view> names(codes::kAll.size());
    std::transform(codes::kAll.begin(), codes::kAll.end(), names.begin(),
                   [](const Code& code) { return code.name; });
    if (std::find(names.begin(), names.end(), name) != names.end()) return;
    fail(codes::kBadConfig,
         fmt::format("there is no code \"{}\"{}", clip(name), did_you_mean(closest_name(name, names))));
}

void check_release_name(const std::string& name) {
    if (!parse_release(name))
        fail(codes::kBadConfig,
             fmt::format("\"{}\" is not a release of three-nebula, such as 10.0.3", clip(name)));
}

}  // namespace nebula

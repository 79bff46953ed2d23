#include "nebula/config.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"

namespace nebula {
namespace {

void expect(bool holds, const Json& value, std::string_view what) {
    if (!holds) fail(codes::kBadConfig, fmt::format("{} is not {}", quote(value), what));
}

// The value that a table gives for `name`. Throws, with a suggestion, when the name is not in it.
template <typename Value>
Value look_up(const std::string& name, std::initializer_list<std::pair<std::string_view, Value>> table) {
    std::vector<std::string_view> names;
    for (const auto& [known, value] : table) {
        if (known == name) return value;
        names.push_back(known);
    }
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

void read_budgets(const Json& json, const ConfigOptions& /*options*/, Config& config) {
    Config::Budgets& budgets = config.budgets;
    for_each_member(json, [&](const std::string& name, const Json& amount) {
        auto* budget = look_up<std::optional<double>*>(name, {{"peakParticles", &budgets.peak_particles},
                                                              {"assetBytes", &budgets.asset_bytes},
                                                              {"textureSize", &budgets.texture_size},
                                                              {"overdraw", &budgets.overdraw}});
        expect(amount.is_number() && amount.get<double>() >= 0, amount, "a number, 0 or more");
        *budget = amount.get<double>();
    });
}

void read_asset_roots(const Json& json, const ConfigOptions& options, Config& config) {
    expect(json.is_array(), json, "a list");
    for (const Json& root : json) {
        const std::string written = text_of(root);
        config.asset_roots.push_back(options.find_asset_root ? options.find_asset_root(written)
                                                             : std::filesystem::path(written));
    }
}

void read_target(const Json& json, const ConfigOptions& /*options*/, Config& config) {
    check_release_name(config.target.emplace(text_of(json)));
}

void read_grades(const Json& json, const ConfigOptions& /*options*/, Config& config) {
    for_each_member(json, [&](const std::string& code, const Json& grade) {
        check_code_name(code);
        config.grades[code] =
            look_up<std::optional<Severity>>(text_of(grade), {{"error", Severity::error},
                                                              {"warning", Severity::warning},
                                                              {"info", Severity::info},
                                                              {"off", std::nullopt}});
    });
}

Config config_from(const Json& json, const ConfigOptions& options) {
    using Reader = void (*)(const Json&, const ConfigOptions&, Config&);
    Config config;
    for_each_member(json, [&](const std::string& key, const Json& value) {
        const auto read = look_up<Reader>(key, {{"budgets", read_budgets},
                                                {"assetRoots", read_asset_roots},
                                                {"target", read_target},
                                                {"codes", read_grades},
                                                {"$schema", nullptr}});
        if (read != nullptr) read(value, options, config);
    });
    return config;
}

}  // namespace

Config read_config(std::string_view text, const ConfigOptions& options) {
    const SourceText source(FileContent::borrow(text));
    const Json json = read_text(source, {});
    try {
        return config_from(json, options);
    } catch (const Error& error) {
        Diagnostics faults = error.diagnostics();
        place_diagnostics(source, {}, faults);
        throw Error(std::move(faults));
    }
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

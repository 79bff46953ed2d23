// A baseline as text. Each entry has a line of its own, so that a pull request shows just what it accepts.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <tuple>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/core/text_reader.hpp"
#include "nebula/baseline.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kBaselineVersion = 1;
constexpr std::uint64_t kMostAccepted = 1'000'000'000;

[[noreturn]] void refuse_baseline(std::string message, std::string pointer) {
    fail(codes::kBadBaseline, std::move(message), {}, std::move(pointer));
}

std::string entry_text(const Json& entry, std::string_view key, const std::string& pointer) {
    const Json* text = find_member(&entry, key);
    if (text == nullptr || !text->is_string())
        refuse_baseline(fmt::format("an entry needs \"{}\", as text", key), child_pointer(pointer, key));
    return text->get<std::string>();
}

BaselineEntry read_baseline_entry(const Json& entry, const std::string& pointer) {
    BaselineEntry read{entry_text(entry, "code", pointer), entry_text(entry, "at", pointer),
                       entry_text(entry, "message", pointer)};
    const std::uint64_t count = as_count(find_member(&entry, "count")).value_or(0);
    if (count == 0 || count > kMostAccepted)
        refuse_baseline("an entry needs \"count\", as a whole number from 1",
                        child_pointer(pointer, "count"));
    read.count = static_cast<std::size_t>(count);
    return read;
}

Baseline baseline_from(const Json& json) {
    const std::uint64_t version = as_count(find_member(&json, "baselineVersion")).value_or(0);
    if (version == 0)
        refuse_baseline("this is no baseline: it has no \"baselineVersion\"", "/baselineVersion");
    if (version > kBaselineVersion) {
        fail(
            codes::kBadBaseline,
            fmt::format("this baseline is of version {}, and this build reads {}", version, kBaselineVersion),
            "update Nebula", "/baselineVersion");
    }
    const Json* effects = find_member(&json, "effects");
    if (effects == nullptr || !effects->is_object())
        refuse_baseline("\"effects\" is not an object", "/effects");
    Baseline baseline;
    for (const auto& effect : effects->items()) {
        const std::string pointer = child_pointer("/effects", effect.key());
        const Json& entries = effect.value();
        if (!entries.is_array()) refuse_baseline("an effect's entries are not a list", pointer);
        for (std::size_t i = 0; i < entries.size(); ++i)
            baseline.effects[effect.key()].push_back(
                read_baseline_entry(entries[i], child_pointer(pointer, i)));
    }
    return baseline;
}

std::string as_json_string(std::string_view text) {
    std::string json;
    append_json_string(json, text);
    return json;
}

std::string entry_lines(std::vector<BaselineEntry> entries) {
    std::sort(entries.begin(), entries.end(), [](const BaselineEntry& a, const BaselineEntry& b) {
        return std::tie(a.code, a.place, a.message, a.count) < std::tie(b.code, b.place, b.message, b.count);
    });
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const BaselineEntry& entry : entries) {
        lines.push_back(fmt::format(R"(      {{"code": {}, "at": {}, "count": {}, "message": {}}})",
                                    as_json_string(entry.code), as_json_string(entry.place), entry.count,
                                    as_json_string(entry.message)));
    }
    return join(lines, ",\n");
}

}  // namespace

Baseline read_baseline(std::string_view text) {
    std::optional<SourceText> source;
    try {
        source.emplace(FileContent::borrow(text));
        return baseline_from(read_text(*source, {}));
    } catch (const Error& error) {
        Diagnostics faults = {error.diagnostics().front()};
        if (source && faults[0].code == codes::kBadBaseline.name) {
            place_diagnostics(*source, {}, faults);
        } else {
            // The parser's advice is meant for an effect.
            faults[0].code = codes::kBadBaseline.name;
            faults[0].fix = fix_for(error, {});
        }
        throw Error(std::move(faults));
    }
}

std::string write_baseline(const Baseline& baseline) {
    std::vector<std::string> effects;
    for (const auto& [name, entries] : baseline.effects) {
        if (entries.empty()) continue;
        effects.push_back(fmt::format("\n    {}: [\n{}\n    ]", as_json_string(name), entry_lines(entries)));
    }
    return fmt::format("{{\n  \"baselineVersion\": {},\n  \"effects\": {{{}{}}}\n}}\n", kBaselineVersion,
                       join(effects, ","), effects.empty() ? "" : "\n  ");
}

}  // namespace nebula

#include "apps/inspect/listing.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

// "/emitters/0/children/1/initializers/2/properties/texture" is "0/children/1".
std::string user_of(std::string_view pointer) {
    const std::vector<std::string_view> steps = split(pointer, '/');
    if (steps.size() < 3 || steps[1] != "emitters") return std::string(pointer);
    std::string path(steps[2]);
    for (std::size_t i = 3; i + 1 < steps.size() && steps[i] == "children"; i += 2)
        path += fmt::format("/children/{}", steps[i + 1]);
    return path;
}

std::string short_name(const AssetRef& ref) {
    return ref.text().substr(0, kRefScheme.size() + 12);
}

std::string describe_users(const AssetSummary& asset) {
    std::vector<std::string> users(asset.pointers.size());
    std::transform(asset.pointers.begin(), asset.pointers.end(), users.begin(), user_of);
    std::sort(users.begin(), users.end());
    users.erase(std::unique(users.begin(), users.end()), users.end());
    return join(users, ", ");
}

std::string describe_trigger(const EmitterSurvey& emitter) {
    if (emitter.trigger.empty()) return "";
    return emitter.trigger == "never" ? ", never started" : ", on " + emitter.trigger;
}

// Four bytes a texel, in every mipmap.
std::uint64_t gpu_bytes(const AssetSummary& asset) {
    std::uint64_t bytes = 0;
    for (std::uint64_t width = asset.width, height = asset.height; width + height > 0;
         width /= 2, height /= 2)
        bytes += 4 * std::max<std::uint64_t>(width, 1) * std::max<std::uint64_t>(height, 1);
    return bytes;
}

std::optional<double> screen_size(const Inspection& effect, const AssetSummary& asset) {
    const auto found = effect.screen_sizes.find(asset.ref);
    return found != effect.screen_sizes.end() ? std::optional(std::ceil(found->second)) : std::nullopt;
}

std::string describe_use(const Inspection& effect, const AssetSummary& asset) {
    std::string memory = byte_size(gpu_bytes(asset)) + " on the GPU";
    const std::optional<double> side = screen_size(effect, asset);
    if (!side) return memory;
    return fmt::format("{}, drawn up to {} pixels wide in {}x{}", memory, *side, effect.picture.width,
                       effect.picture.height);
}

std::string describe_credit(const Credit& credit) {
    std::vector<std::string> parts;
    if (!credit.author.empty()) parts.push_back("by " + credit.author);
    if (!credit.license.empty()) parts.push_back("under " + credit.license);
    if (!credit.source.empty()) parts.push_back("from " + credit.source);
    return join(parts, ", ");
}

std::string describe_sizes(const Inspection& effect) {
    std::uint64_t stored = 0, decoded = 0;
    for (const AssetSummary& asset : effect.assets) {
        stored += asset.bytes;
        decoded += std::uint64_t{4} * asset.width * asset.height;
    }
    return fmt::format("{} in {}, {} decoded", byte_size(stored), counted(effect.assets.size(), "asset"),
                       byte_size(decoded));
}

}  // namespace

std::string describe(const AssetSummary& asset) {
    const std::string size = asset.width > 0 ? fmt::format("{}x{}, ", asset.width, asset.height) : "";
    return fmt::format("{} ({}, {}{})", short_name(asset.ref), asset.media_type, size,
                       byte_size(asset.bytes));
}

std::string describe(const Target& target) {
    return fmt::format(
        "{} on {}", target.three_nebula ? "three-nebula " + *target.three_nebula : "the newest three-nebula",
        target.three ? fmt::format("three.js r{}", *target.three) : "the newest three.js");
}

std::string describe_peak(const RunSurvey& run, double dt) {
    return fmt::format(
        fmt::runtime(run.has_ended ? "peak {}, ends at {:.1f} s" : "peak {} in the first {:.1f} s"),
        counted(run.peak_particles, "particle"), static_cast<double>(run.steps) * dt);
}

std::vector<std::string> describe_tree(const RunSurvey& run) {
    std::vector<std::string> lines;
    lines.reserve(run.emitters.size());
    for (const EmitterSurvey& emitter : run.emitters) {
        lines.push_back(fmt::format("{:{}}{}{}, peak {}{}{}", "", 2 * emitter.depth, emitter.path,
                                    describe_trigger(emitter), emitter.peak_particles,
                                    emitter.parts.empty() ? "" : ": ", join(emitter.parts, " ")));
    }
    return lines;
}

std::vector<std::string> describe(const Inspection& effect, double dt) {
    const std::string version = effect.lempo_version ? "Lempo " + *effect.lempo_version
                                                     : fmt::format("version {}", effect.saved_version);
    std::vector<std::string> lines{
        fmt::format("{}: {}, {}", effect.report.path, byte_size(effect.report.input_bytes), trim(version))};
    if (effect.run) {
        lines.push_back(fmt::format("  {}; {}", counted(effect.run->emitters.size(), "emitter"),
                                    describe_peak(*effect.run, dt)));
        for (const std::string& line : describe_tree(*effect.run)) lines.push_back("    " + line);
    }
    lines.push_back("  " +
                    (effect.assets.empty() && effect.absent.empty() ? "no assets" : describe_sizes(effect)));
    for (const AssetSummary& asset : effect.assets) {
        lines.push_back(fmt::format("    {} used by {}", describe(asset), describe_users(asset)));
        if (asset.width > 0) lines.push_back("      " + describe_use(effect, asset));
    }
    for (const AbsentUse& use : effect.absent)
        lines.push_back(
            fmt::format("    {} (not found) used by {}", short_name(use.ref), user_of(use.pointer)));
    return lines;
}

std::vector<std::string> describe_credits(const Inspection& effect) {
    std::vector<std::string> lines{fmt::format("{}: credits for {} of {}", effect.report.path,
                                               effect.credits.size(),
                                               counted(effect.assets.size(), "asset"))};
    for (const AssetSummary& asset : effect.assets) {
        const auto credit = effect.credits.find(asset.ref);
        // The whole hash is what a config needs.
        lines.push_back(credit != effect.credits.end()
                            ? fmt::format("  {}: {}", describe(asset), describe_credit(credit->second))
                            : fmt::format("  {} ({}): no credit", asset.ref.text(), asset.media_type));
    }
    return lines;
}

std::vector<std::string> describe(const Sharing& sharing, std::size_t effects) {
    const Sharing::Totals& totals = sharing.totals();
    std::vector<std::string> lines{fmt::format("{}: {} of {}", counted(effects, "effect"),
                                               counted(totals.uses, "use"), counted(totals.assets, "asset"))};
    if (totals.embedded_bytes == 0) return lines;
    const auto saving = [&](std::uint64_t bytes) {
        const std::uint64_t saved = totals.embedded_bytes - bytes;
        return fmt::format("{}, which saves {} ({}%)", byte_size(bytes), byte_size(saved),
                           100 * saved / totals.embedded_bytes);
    };
    lines.push_back("  as base64 at each use: " + byte_size(totals.embedded_bytes));
    lines.push_back("  once in each bundle:   " + saving(totals.bundled_bytes));
    lines.push_back("  shared by all:         " + saving(totals.shared_bytes));
    for (const Sharing::Entry& entry : sharing.shared())
        lines.push_back(fmt::format("    {} in {} effects", describe(entry.asset), entry.effects));
    return lines;
}

Json to_json(const AssetSummary& asset) {
    Json json = {{"ref", asset.ref.text()}, {"mime", asset.media_type}, {"bytes", asset.bytes}};
    if (asset.width > 0) json.update({{"width", asset.width}, {"height", asset.height}});
    json["pointers"] = asset.pointers;
    return json;
}

Json to_json(const Inspection& effect) {
    Json json = to_json(effect.report);
    if (!effect.is_open) return json;
    json["bytes"] = effect.report.input_bytes;
    json["version"] = effect.saved_version;
    if (effect.lempo_version) json["lempoVersion"] = *effect.lempo_version;
    json["assets"] = Json::array();
    for (const AssetSummary& asset : effect.assets) {
        Json& entry = json["assets"].emplace_back(to_json(asset));
        if (asset.width > 0) entry["gpuBytes"] = gpu_bytes(asset);
        if (const std::optional<double> side = screen_size(effect, asset)) entry["screenSize"] = *side;
        if (effect.credits.contains(asset.ref)) entry["credit"] = to_json(effect.credits.at(asset.ref));
    }
    for (const AbsentUse& use : effect.absent)
        json["absent"].push_back({{"ref", use.ref.text()}, {"pointer", use.pointer}});
    if (!effect.run) return json;
    json["steps"] = effect.run->steps;
    json["ended"] = effect.run->has_ended;
    json["peak"] = effect.run->peak_particles;
    json["emitters"] = Json::array();
    for (const EmitterSurvey& emitter : effect.run->emitters) {
        json["emitters"].push_back(
            {{"emitter", emitter.path}, {"peak", emitter.peak_particles}, {"parts", emitter.parts}});
        if (!emitter.trigger.empty()) json["emitters"].back()["trigger"] = emitter.trigger;
    }
    return json;
}

Json to_json(const Sharing& sharing) {
    const Sharing::Totals& totals = sharing.totals();
    Json shared = Json::array();
    for (const Sharing::Entry& entry : sharing.shared())
        shared.push_back(
            {{"ref", entry.asset.ref.text()}, {"bytes", entry.asset.bytes}, {"effects", entry.effects}});
    return {{"uses", totals.uses},
            {"assets", totals.assets},
            {"embeddedBytes", totals.embedded_bytes},
            {"bundledBytes", totals.bundled_bytes},
            {"sharedBytes", totals.shared_bytes},
            {"shared", std::move(shared)}};
}

}  // namespace nebula::cli

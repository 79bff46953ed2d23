#include "apps/inspect/comparison_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "apps/cli/change_wording.hpp"
#include "apps/cli/repeats.hpp"
#include "apps/inspect/listing.hpp"

namespace nebula::cli {
namespace {

// A value of one side, with an asset described rather than named.
std::string shown(const Side& side, const Change::Value& value) {
    for (const AssetSummary& asset : side.assets) {
        if (value.asset == asset.ref) return describe(asset);
    }
    return clip(value.json, 100);
}

std::string describe_change(const Change& change, const Side& before, const Side& after) {
    const std::string place = change.pointer + (change.owner.empty() ? "" : " (" + clip(change.owner) + ")");
    switch (change.kind) {
        case Change::Kind::changed:
            return fmt::format("~ {}: {} -> {}", place, shown(before, *change.before),
                               shown(after, *change.after));
        case Change::Kind::added:
            return fmt::format("+ {}: {}", place, shown(after, *change.after));
        case Change::Kind::removed:
            return fmt::format("- {}: {}", place, shown(before, *change.before));
        case Change::Kind::reordered:
            return fmt::format("~ {}: key order {} -> {}", place, key_list(*change.before),
                               key_list(*change.after));
    }
    return {};
}

std::string describe_divergence(const Divergence& first) {
    if (first.field.empty()) return fmt::format("alive only in the {} effect", first.before ? "old" : "new");
    return fmt::format("{} {} -> {}", first.field, *first.before, *first.after);
}

std::string describe_motion(const std::optional<MotionComparison>& motion) {
    if (!motion) return "particles: not compared, since an effect does not run";
    if (!motion->divergence) {
        return fmt::format("particles: the same {} step {}",
                           motion->have_ended ? "until both end at" : "up to", motion->steps);
    }
    const Divergence& first = *motion->divergence;
    return fmt::format("particles: first differ at step {}, emitter {}, instance {}, particle {}: {}",
                       motion->steps, first.emitter, first.instance, first.spawn, describe_divergence(first));
}

std::string describe_particles(const Comparison& comparison) {
    if (!comparison.motion || comparison.differences.reorderings.empty())
        return describe_motion(comparison.motion);
    return "particles: not compared, since an emitter takes its random numbers from its place in the list";
}

std::string_view kind_name(Change::Kind kind) {
    switch (kind) {
        case Change::Kind::changed:
            return "changed";
        case Change::Kind::added:
            return "added";
        case Change::Kind::removed:
            return "removed";
        case Change::Kind::reordered:
            return "reordered";
    }
    return {};
}

Json change_to_json(const Change& change) {
    Json json = {{"kind", kind_name(change.kind)}, {"pointer", change.pointer}};
    if (change.before) json["before"] = parsed(*change.before);
    if (change.after) json["after"] = parsed(*change.after);
    return json;
}

Json motion_to_json(const std::optional<MotionComparison>& motion) {
    if (!motion) return nullptr;
    Json json = {{"steps", motion->steps}, {"firstDifference", nullptr}};
    if (!motion->divergence) return json;
    const Divergence& first = *motion->divergence;
    Json& at = json["firstDifference"] = {{"step", motion->steps},
                                          {"emitter", first.emitter},
                                          {"instance", first.instance},
                                          {"spawn", first.spawn}};
    if (first.field.empty()) {
        at["onlyIn"] = first.before ? "before" : "after";
    } else {
        at.update({{"field", first.field}, {"before", *first.before}, {"after", *first.after}});
    }
    return json;
}

std::string hex_colour(const Rgb& colour) {
    const auto level = [](double part) { return std::lround(part * 255); };
    return fmt::format("#{:02x}{:02x}{:02x}", level(colour.r), level(colour.g), level(colour.b));
}

std::string describe_pictures(const PictureComparison& pictures) {
    if (!pictures.was_made()) return "picture: not compared, since an effect cannot be drawn";
    if (pictures.frames == 0) return "picture: neither shows anything";
    if (!pictures.worst) return fmt::format("picture: the same for the first {:.1f} s", pictures.seconds);
    const PictureComparison::WorstFrame& worst = *pictures.worst;
    const std::string from = hex_colour(worst.colour_before), to = hex_colour(worst.colour_after);
    return fmt::format(
        "picture: differs in {} of {}, most at {:.1f} s: {:.0f}% of the lit pixels, by up to {} levels{}",
        pictures.changed_frames, counted(pictures.frames, "frame"), worst.seconds,
        std::max(worst.changed_share * 100, 1.0), worst.most_levels,
        from == to ? "" : fmt::format("; mean colour {} -> {}", from, to));
}

void describe_findings(std::string_view label, const Diagnostics& findings, std::vector<std::string>& lines) {
    for (const Repeated& repeated : fold_repeats(findings)) {
        const Diagnostic& found = repeated.first;
        lines.push_back(fmt::format("{}: {}[{}]{}: {}{}", label, name_of(found.severity), found.code,
                                    found.line > 0 ? fmt::format(", line {}", found.line) : "", found.message,
                                    repeated.count_note()));
    }
}

Json pictures_to_json(const PictureComparison& pictures) {
    if (!pictures.was_made()) return nullptr;
    Json json = {{"seconds", pictures.seconds},
                 {"frames", pictures.frames},
                 {"changedFrames", pictures.changed_frames},
                 {"worst", nullptr}};
    if (const auto& worst = pictures.worst) {
        json["worst"] = {{"seconds", worst->seconds},
                         {"changedShare", worst->changed_share},
                         {"levels", worst->most_levels},
                         {"before", hex_colour(worst->colour_before)},
                         {"after", hex_colour(worst->colour_after)}};
    }
    return json;
}

Json target_to_json(const Target& target, const Diagnostics& findings) {
    Json json = {{"target", nullptr}, {"three", nullptr}, {"ownFindings", Json::array()}};
    if (target.three_nebula) json["target"] = *target.three_nebula;
    if (target.three) json["three"] = *target.three;
    for (const Diagnostic& found : findings) json["ownFindings"].push_back(to_json(found));
    return json;
}

}  // namespace

std::vector<std::string> describe_edits(const Differences& differences, const Side& before,
                                        const Side& after) {
    std::vector<std::string> lines;
    lines.reserve(differences.reorderings.size() + differences.changes.size());
    for (const Reordering& reordering : differences.reorderings)
        lines.push_back(fmt::format("~ {}: moved: {}", reordering.pointer, describe_moves(reordering)));
    for (const Change& change : differences.changes) lines.push_back(describe_change(change, before, after));
    return lines;
}

std::vector<std::string> describe_outcome(const Comparison& comparison) {
    const bool is_one_effect = comparison.differences.empty() && !comparison.findings;
    if (is_one_effect) return {"the effects are the same"};
    std::vector<std::string> lines = {describe_particles(comparison)};
    if (comparison.pictures) lines.push_back(describe_pictures(*comparison.pictures));
    if (comparison.findings) {
        describe_findings("only before", comparison.findings->gone, lines);
        describe_findings("only after", comparison.findings->added, lines);
    }
    return lines;
}

Json to_json(const Comparison& comparison, const Side& before, const Side& after) {
    Json json = {{"changes", Json::array()}, {"motion", motion_to_json(comparison.motion)}};
    for (const Change& change : comparison.differences.changes)
        json["changes"].push_back(change_to_json(change));
    for (const Reordering& reordering : comparison.differences.reorderings) {
        for (const Reordering::Move& move : reordering.moves)
            json["moved"].push_back({{"from", move.from}, {"to", move.to}});
    }
    if (comparison.pictures) json["picture"] = pictures_to_json(*comparison.pictures);
    if (comparison.findings) {
        json["targets"] = {{"before", target_to_json(before.target, comparison.findings->gone)},
                           {"after", target_to_json(after.target, comparison.findings->added)}};
    }
    return json;
}

}  // namespace nebula::cli

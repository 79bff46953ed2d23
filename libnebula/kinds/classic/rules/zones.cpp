// A zone takes its values by place, and ignores their names.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/kinds/classic/rules/rules.hpp"
#include "libnebula/kinds/text_rules.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

// The field of the zone that a key is named for, if any: "centerX" and "apexX" are both x.
const Field* field_meant_by(const Part& zone, const std::string& key) {
    for (const std::string_view prefix : {"center", "centre", "apex"}) {
        if (key.starts_with(prefix)) return zone.field(to_lower(key.substr(prefix.size())));
    }
    return zone.field(key);
}

std::string names_of(std::span<const Field> fields) {
    std::vector<std::string_view> names;
    for (const Field& field : fields) names.push_back(field.name);
    return listed(names);
}

std::optional<Diagnostic> first_fault(const Part& zone, const std::vector<std::string>& keys) {
    const std::span<const Field> fields = zone_fields(*zone.type, keys.size());
    const std::string takes = fmt::format("{} takes {} in that order, whatever the keys are called",
                                          zone.type->name, names_of(fields));
    const auto at = [&](std::size_t index) { return child_pointer(zone.pointer, keys[index]); };
    const auto stray =
        static_cast<std::size_t>(std::find(keys.begin(), keys.end(), "isEnabled") - keys.begin());
    const bool has_stray = stray < std::min(keys.size(), fields.size());

    const bool has_usual_size = fields.size() == 1 || zone.type == &kMeshZone;
    if (keys.size() < fields.size() && !has_usual_size && std::isnan(fields[keys.size()].fallback)) {
        return diagnose(
            codes::kNanValue,
            fmt::format("this zone gets no {}{}, so its positions are NaN", fields[keys.size()].name,
                        has_stray ? " (isEnabled counts as a value)" : ""),
            takes, has_stray ? at(stray) : zone.pointer);
    }
    // A PointZone reads only its first value.
    for (std::size_t i = 0; i < std::min(keys.size(), zone.type == &kPointZone ? 1 : fields.size()); ++i) {
        const Field* meant = field_meant_by(zone, keys[i]);
        if (i != stray && (meant == nullptr || meant->name == fields[i].name)) continue;
        return diagnose(codes::kZoneKeysOutOfOrder,
                        fmt::format("the value of \"{}\" is used as the zone's {}", keys[i], fields[i].name),
                        takes, at(i));
    }
    for (std::size_t i = fields.size(); i < keys.size(); ++i) {
        // The editor writes zeros for the values of the other zones.
        const Json* value = zone.member(keys[i]);
        if (is_bookkeeping(keys[i]) || (value != nullptr && *value == 0)) continue;
        return diagnose(
            codes::kKeyIgnored,
            fmt::format("the zone has all its values before \"{}\", and ignores it", clip(keys[i])), takes,
            at(i));
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> keys_of_zone(const Part& zone) {
    return zone_keys(*zone.json, zone.pointer.ends_with("/properties"));
}

std::span<const Field> zone_fields(const Type& zone, std::size_t values) {
    if (&zone == &kSphereZone && values <= 1) return zone.fields.last(1);
    if (&zone == &kBoxZone && values <= 3) return zone.fields.subspan(3, values <= 1 ? 1 : 3);
    return zone.fields;
}

void check_zone(const Part& part, Diagnostics& found) {
    if (part.role != Part::Role::zone || !part.is_enabled || part.is_overwritten) return;
    const std::vector<std::string> keys = keys_of_zone(part);
    if (std::optional<Diagnostic> fault = first_fault(part, keys)) {
        // A boundary of NaN is merely never crossed.
        if (part.pointer.ends_with("/zoneParams") && fault->code == codes::kNanValue.name) {
            fault = diagnose(codes::kNoEffect,
                             "this zone lacks a value, so part of its boundary is never crossed", fault->fix,
                             fault->pointer);
        }
        found.push_back(*fault);
        return;
    }
    for (std::size_t i = 1; part.type == &kPointZone && i < std::min<std::size_t>(keys.size(), 3); ++i) {
        const Json* value = part.member(keys[i]);
        if (value == nullptr || !value->is_number() || *value == *part.member(keys[0])) continue;
        found.push_back(diagnose(codes::kPointZoneMisplaced,
                                 "a PointZone uses its first value for x, y and z",
                                 fmt::format("use a LineZone whose two ends are the point{}", kChangesLook),
                                 child_pointer(part.pointer, keys[i])));
        return;
    }
}

}  // namespace nebula::classic

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libnebula/effect/css_colour.hpp"
#include "libnebula/kinds/classic/palette.hpp"
#include "libnebula/kinds/classic/rules/rules.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

void unquote_numbers(const Part& part, Repairer& repairer) {
    repairer.unquote_numbers(part, [&](const std::string& key) {
        // As text this is endless, and as a number one burst: neither is sure to be what was meant.
        if (key == "totalEmitTimes" && *part.member(key) == "1") return false;
        return takes_numbers(part.field(key)) || (part.role == Part::Role::zone && !is_bookkeeping(key));
    });
}

void rewrite_colours(const Part& part, Repairer& repairer) {
    for (const auto& [value, pointer] : colours_of(part)) {
        const std::string text = value->is_string() ? value->get<std::string>() : "";
        const bool is_short = text.starts_with('#') && text.size() == 4;
        const std::optional<Rgb> meant = parse_css_colour(text);
        if (!meant || !(is_short || (repairer.wants(codes::kColourMisread) && !parse_browser_colour(text))))
            continue;
        const auto byte = [](double unit) { return std::lround(unit * 255); };
        repairer.replace(*value,
                         fmt::format("#{:02x}{:02x}{:02x}", byte(meant->r), byte(meant->g), byte(meant->b)),
                         pointer);
    }
}

// Only when the keys name every value that the zone takes.
void order_zone(const Part& zone, Repairer& repairer) {
    const std::vector<std::string> keys = keys_of_zone(zone);
    const auto named = std::count_if(keys.begin(), keys.end(),
                                     [&](const std::string& key) { return zone.field(key) != nullptr; });
    const std::span<const Field> fields = zone_fields(*zone.type, static_cast<std::size_t>(named));
    const auto is_given = [&](const Field& field) { return zone.member(field.name) != nullptr; };
    if (fields.size() != zone_fields(*zone.type, keys.size()).size() ||
        !std::all_of(fields.begin(), fields.end(), is_given))
        return;
    if (std::equal(fields.begin(), fields.end(), keys.begin(),
                   [](const Field& field, const std::string& key) { return field.name == key; }))
        return;
    Json ordered = Json::object();
    if (const Json* type = zone.pointer.ends_with("/properties") ? zone.member("zoneType") : nullptr)
        ordered["zoneType"] = *type;
    for (const Field& field : fields) ordered[std::string(field.name)] = *zone.member(field.name);
    for (const auto& item : zone.json->items()) ordered[item.key()] = item.value();
    *zone.json = std::move(ordered);
    repairer.note("put the zone's values in the order in which it takes them", zone.pointer);
}

void rename_keys(const Part& part, Repairer& repairer) {
    if (!repairer.wants(part.type == &kRandomDrift ? codes::kDriftKeysIgnored : codes::kRadiusKeysIgnored))
        return;
    if (has_both_spellings(part)) return;
    // A radius of nothing but zeros was never set, and reading it would hide the particles.
    if (part.type == &kRadius && !is_truthy(part.member("min")) && !is_truthy(part.member("max"))) return;
    for (const Renaming& renaming : kRenamings) {
        if (renaming.type != part.type || part.member(renaming.written) == nullptr) continue;
        Json renamed = Json::object();
        for (const auto& item : part.json->items())
            renamed[item.key() == renaming.written ? std::string(renaming.read) : item.key()] = item.value();
        *part.json = std::move(renamed);
        const std::string pointer = child_pointer(part.pointer, renaming.written);
        repairer.note(fmt::format("renamed {} to {}", renaming.written, renaming.read), pointer);
        repairer.unquote(*part.member(renaming.read), pointer);
    }
}

void add_missing_lists(const Part& part, Repairer& repairer) {
    for (const Field& field : part.type->fields) {
        if (!field.required || field.type != FieldType::list || part.member(field.name) != nullptr) continue;
        // An empty list beside "behaviors" would hide the real mistake.
        if (!part.misspelling_of(field.name).empty()) continue;
        set_member(*part.json, field.name, Json::array());
        repairer.note(fmt::format("added \"{}\": []", field.name), part.pointer);
    }
}

}  // namespace

void repair_part(const Part& part, Repairer& repairer) {
    unquote_numbers(part, repairer);
    rewrite_colours(part, repairer);
    repairer.correct_names(part);
    if (part.role == Part::Role::zone && repairer.wants(codes::kZoneKeysOutOfOrder))
        order_zone(part, repairer);
    rename_keys(part, repairer);
    if (!part.type->is_ours) add_missing_lists(part, repairer);
}

}  // namespace nebula::classic

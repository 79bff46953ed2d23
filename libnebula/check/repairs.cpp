#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "libnebula/check/rules.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/read_double.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/effect/css_colour.hpp"
#include "libnebula/effect/readers.hpp"
#include "nebula/migrate.hpp"

namespace nebula {
namespace {

using namespace contracts;

class Repairer {
public:
    explicit Repairer(const std::set<std::string, std::less<>>& named) : named_(named) {}

    void repair(const Part& part) {
        unquote_numbers(part);
        rewrite_colours(part);
        if (wants(codes::kUnknownName)) correct_names(part);
        if (part.role == Part::Role::zone && wants(codes::kZoneKeysOutOfOrder)) order_zone(part);
        rename_keys(part);
        // An empty list beside "behaviors" would hide the real mistake.
        for (const Field& field : part.type->fields) {
            if (part.type->is_ours || !field.required || field.type != FieldType::list ||
                part.member(field.name) != nullptr || !part.misspelling_of(field.name).empty())
                continue;
            set_member(*part.json, field.name, Json::array());
            note(fmt::format("added \"{}\": []", field.name), part.pointer);
        }
    }

    Diagnostics notes;

private:
    bool wants(const Code& code) const { return named_.contains(code.name); }

    void note(std::string change, std::string pointer) {
        notes.push_back(diagnose(codes::kRepaired, std::move(change), {}, std::move(pointer)));
    }

    void replace(Json& value, Json better, const std::string& pointer) {
        note(fmt::format("changed {} to {}", quote(value), quote(better)), pointer);
        value = std::move(better);
    }

    void unquote(Json& value, const std::string& pointer) {
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
            unquote(value[i], child_pointer(pointer, i));
        if (!value.is_string()) return;
        const std::string_view text = trim(value.get_ref<const std::string&>());
        double number = 0;
        const auto [end, error] = read_double(text, number);
        if (error == std::errc() && end == text.data() + text.size() && std::isfinite(number))
            replace(value, number, pointer);
    }

    void unquote_numbers(const Part& part) {
        for (const auto& item : part.json->items()) {
            const Field* field = part.field(item.key());
            const bool is_numeric =
                field != nullptr && (field->type == FieldType::number || field->type == FieldType::numbers ||
                                     field->type == FieldType::lifetime || field->type == FieldType::angle);
            // As text this is endless, and as a number one burst: neither is sure to be what was meant.
            if (item.key() == "totalEmitTimes" && item.value() == "1") continue;
            if (is_numeric || (part.role == Part::Role::zone && !is_bookkeeping(item.key())))
                unquote(item.value(), child_pointer(part.pointer, item.key()));
        }
    }

    void rewrite_colours(const Part& part) {
        for (const auto& [value, pointer] : colours_of(part)) {
            const std::string text = value->is_string() ? value->get<std::string>() : "";
            const bool is_short = text.starts_with('#') && text.size() == 4;
            const std::optional<Rgb> meant = parse_css_colour(text);
            if (!meant || !(is_short || (wants(codes::kColourMisread) && !parse_browser_colour(text))))
                continue;
            const auto byte = [](double unit) { return std::lround(unit * 255); };
            replace(*value,
                    fmt::format("#{:02x}{:02x}{:02x}", byte(meant->r), byte(meant->g), byte(meant->b)),
                    pointer);
        }
    }

    void correct_names(const Part& part) {
        for (const Field& field : part.type->fields) {
            Json* value = field.type == FieldType::choice ? part.member(field.name) : nullptr;
            if (value == nullptr || !value->is_string()) continue;
            const std::string closest(closest_name(value->get_ref<const std::string&>(), field.choices, 1));
            if (!closest.empty() && *value != closest)
                replace(*value, closest, child_pointer(part.pointer, field.name));
        }
    }

    // Only when the keys name every value that the zone takes.
    void order_zone(const Part& zone) {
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
        note("put the zone's values in the order in which it takes them", zone.pointer);
    }

    void rename_keys(const Part& part) {
        if (!wants(part.type == &kRandomDrift ? codes::kDriftKeysIgnored : codes::kRadiusKeysIgnored)) return;
        // Where both spellings stand, it is unclear which is meant.
        const auto is_taken = [&](const Renaming& of) {
            return of.type == part.type && part.member(of.written) != nullptr &&
                   part.member(of.read) != nullptr;
        };
        if (std::any_of(kRenamings.begin(), kRenamings.end(), is_taken)) return;
        for (const Renaming& renaming : kRenamings) {
            if (renaming.type != part.type || part.member(renaming.written) == nullptr) continue;
            Json renamed = Json::object();
            for (const auto& item : part.json->items())
                renamed[item.key() == renaming.written ? std::string(renaming.read) : item.key()] =
                    item.value();
            *part.json = std::move(renamed);
            const std::string pointer = child_pointer(part.pointer, renaming.written);
            note(fmt::format("renamed {} to {}", renaming.written, renaming.read), pointer);
            unquote(*part.member(renaming.read), pointer);
        }
    }

    const std::set<std::string, std::less<>>& named_;
};

}  // namespace

std::vector<std::string> optional_repairs() {
    std::vector<std::string> names;
    for (const Code& code : {codes::kDriftKeysIgnored, codes::kRadiusKeysIgnored, codes::kZoneKeysOutOfOrder,
                             codes::kUnknownName, codes::kColourMisread}) {
        names.emplace_back(code.name);
    }
    return names;
}

RepairedDocument repair(Document document, const RepairOptions& options) {
    if (document.saved().is_lempo_file) return {std::move(document), {}};
    const std::set<std::string, std::less<>> named(options.codes.begin(), options.codes.end());
    DocumentState state = take_state(std::move(document));
    Diagnostics changes = state.edit([&](Json& effect) {
        const std::vector<Part> parts = list_parts(effect);
        Repairer repairer(named);
        // From the inside out, since adding a key to an object moves what is in it.
        std::for_each(parts.rbegin(), parts.rend(), [&](const Part& part) { repairer.repair(part); });
        return std::move(repairer.notes);
    });
    return {document_of(std::move(state)), std::move(changes)};
}

}  // namespace nebula

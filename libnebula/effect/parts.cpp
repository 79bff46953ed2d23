#include "libnebula/effect/parts.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <set>

#include "libnebula/core/text.hpp"
#include "libnebula/document/emitter_kind.hpp"
#include "libnebula/effect/fields.hpp"

namespace nebula {
namespace {

using namespace contracts;
using Role = Part::Role;

// JavaScript lists the keys that are array indices first, in rising order, and then the rest as written.
std::uint64_t rank_of(const std::string& key) {
    std::uint32_t index = 0;
    std::from_chars(key.data(), key.data() + key.size(), index);
    return std::to_string(index) == key ? index : UINT32_MAX;
}

class PartLister {
public:
    std::vector<Part> run(Json& effect) && {
        const Part root{&kEffect, Role::object, &effect, "", 0};
        parts_.push_back(root);
        add_emitters(root, "emitters", 0);
        return std::move(parts_);
    }

private:
    std::optional<Part> add(const Part& parent, std::string_view key, const Type& type,
                            Role role = Role::object) {
        Json* json = parent.member(key);
        if (json == nullptr || !(json->is_object() || (role == Role::zone && json->is_array())))
            return std::nullopt;
        const Json* enabled =
            role == Role::zone || &type == &kPosition ? nullptr : find_member(json, "isEnabled");
        const bool is_enabled =
            parent.is_enabled && (role == Role::object || enabled == nullptr || is_truthy(enabled));
        return parts_.emplace_back(
            Part{&type, role, json, child_pointer(parent.pointer, key), parent.depth, is_enabled});
    }

    template <typename Visit>
    void add_list(const Part& parent, std::string_view key, const Type& type, std::size_t depth,
                  const Visit& visit) {
        Json* list = parent.member(key);
        for (std::size_t i = 0; list != nullptr && list->is_array() && i < list->size(); ++i) {
            const Part item{&type, Role::object, &(*list)[i],
                            child_pointer(child_pointer(parent.pointer, key), i), depth};
            if (!item.json->is_object()) continue;
            parts_.push_back(item);
            visit(item);
        }
    }

    void add_emitters(const Part& parent, std::string_view key, std::size_t depth) {
        add_list(parent, key, kEmitter, depth, [&](const Part& emitter) {
            if (const std::string_view kind = emitter_kind(*emitter.json); !kind.empty())
                return add_kind(kind);
            if (claims_kind(*emitter.json)) return parts_.pop_back();
            already_set_.clear();
            add(emitter, "rate", kRate);
            add(emitter, "position", kVector);
            add(emitter, "rotation", kVector);
            add(emitter, "inherit", kInherit);
            add_list(emitter, "initializers", kItem, depth, [&](const Part& item) { add_initializer(item); });
            for (const char* list : {"behaviours", "emitterBehaviours"}) {
                add_list(emitter, list, kItem, depth, [&](const Part& item) { add_behaviour(item); });
            }
            add_modules(emitter, "renderers", kRenderers);
            add_emitters(emitter, "children", depth + 1);
        });
    }

    // Takes over the part that was added last. Lempo checks no keys, so its document has no parts.
    void add_kind(std::string_view kind) {
        parts_.back().type = kind == "lempo" ? &kLempoEmitter : &kModulesEmitter;
        const Part emitter = parts_.back();
        add_modules(emitter, "renderers", kRenderers);
        if (kind == "lempo") return void(add(emitter, "position", kVector));
        add_modules(emitter, "spawn", kSpawnModules);
        add_modules(emitter, "update", kUpdateModules);
        add_modules(emitter, "death", kDeathModules);
    }

    void add_modules(const Part& emitter, std::string_view key, std::span<const Type* const> types) {
        Json* list = emitter.member(key);
        for (std::size_t i = 0; list != nullptr && list->is_array() && i < list->size(); ++i)
            add_typed((*list)[i], child_pointer(child_pointer(emitter.pointer, key), i), types, Role::module,
                      emitter.depth);
    }

    void add_typed(Json& json, const std::string& pointer, std::span<const Type* const> types, Role role,
                   std::size_t depth) {
        const Type* type = type_named(find_member(&json, "type"), types);
        if (type == nullptr) return;
        parts_.push_back({type, role, &json, pointer, depth});
        for (const Field& field : type->fields) {
            Json* inner = find_member(&json, field.name);
            if (inner == nullptr) continue;
            const std::string at = child_pointer(pointer, field.name);
            field.name == "spawner" ? add_typed(*inner, at, kSpawnModules, Role::module, depth)
                                    : add_typed(*inner, at, kDistributions, Role::distribution, depth);
        }
    }

    void add_initializer(const Part& item) {
        const Type* type = type_named(item.member("type"), kInitializers);
        if (type == nullptr) return;
        if (is_truthy(find_member(item.member("properties"), "texture"))) type = &kTexture;
        const std::optional<Part> properties = add(item, "properties", *type, Role::initializer);
        if (!properties) return;
        if (type == &kTexture) add(*properties, "materialProperties", kMaterial);
        const Type* zone = type == &kPosition ? type_named(properties->member("zoneType"), kZones) : nullptr;
        if (zone != nullptr) add(item, "properties", *zone, Role::zone);
        // Any of the three velocities replaces another.
        const std::string_view sets = type->name.ends_with("Velocity") ? "Velocity" : type->name;
        if (type != &kTexture && properties->is_enabled)
            parts_.back().is_overwritten = !already_set_.insert(sets).second;
    }

    void add_behaviour(const Part& item) {
        const Type* type = type_named(item.member("type"), kBehaviours);
        const std::optional<Part> properties =
            type != nullptr ? add(item, "properties", *type, Role::behaviour) : std::nullopt;
        const Type* zone =
            properties && type == &kCrossZone ? type_named(properties->member("zoneType"), kZones) : nullptr;
        if (zone != nullptr) add(*properties, "zoneParams", *zone, Role::zone);
    }

    std::vector<Part> parts_;
    std::set<std::string_view> already_set_;  // by the initializers of the current emitter
};

}  // namespace

const Field* Part::field(std::string_view name) const {
    const auto found = std::find_if(type->fields.begin(), type->fields.end(),
                                    [&](const Field& known) { return known.name == name; });
    return found != type->fields.end() ? &*found : nullptr;
}

std::string Part::misspelling_of(std::string_view name) const {
    for (const auto& item : json->items()) {
        if (field(item.key()) == nullptr && !closest_name(item.key(), {&name, 1}).empty()) return item.key();
    }
    return {};
}

bool is_bookkeeping(std::string_view key) {
    return key == "id" || key == "cache" || key == "isEnabled" || key == "$schema" || key == "textureRef";
}

std::vector<Part> list_parts(Json& effect) {
    return PartLister().run(effect);
}

std::vector<std::string> zone_keys(const Json& values, bool has_type_key) {
    std::vector<std::string> keys;
    for (const auto& item : values.items()) {
        if (!has_type_key || item.key() != "zoneType") keys.push_back(item.key());
    }
    std::stable_sort(keys.begin(), keys.end(),
                     [](const std::string& a, const std::string& b) { return rank_of(a) < rank_of(b); });
    return keys;
}

std::span<const Field> zone_fields(const Type& zone, std::size_t values) {
    if (&zone == &kSphereZone && values <= 1) return zone.fields.last(1);
    if (&zone == &kBoxZone && values <= 3) return zone.fields.subspan(3, values <= 1 ? 1 : 3);
    return zone.fields;
}

}  // namespace nebula

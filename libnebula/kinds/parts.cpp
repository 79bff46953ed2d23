#include "libnebula/kinds/parts.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

#include "libnebula/core/sorting.hpp"
#include "libnebula/effect/misspelling.hpp"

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

// The objects in the list under `key`, as parts that have no type yet.
std::vector<Part> items_of(const Part& parent, std::string_view key) {
    std::vector<Part> items;
    Json* list = parent.member(key);
    for (std::size_t i = 0; list != nullptr && list->is_array() && i < list->size(); ++i) {
        if (!(*list)[i].is_object()) continue;
        items.push_back({parent.kind, nullptr, Role::object, &(*list)[i],
                         child_pointer(child_pointer(parent.pointer, key), i), parent.depth});
    }
    return items;
}

}  // namespace

std::vector<Part> PartLister::list(Json& effect) && {
    const Part root{kinds_.back(), &kEffect, Role::object, &effect, "", 0};
    parts_.push_back(root);
    add_emitters(root, "emitters", 0);
    return std::move(parts_);
}

Part* PartLister::add(const Part& parent, std::string_view key, const Type& type, Role role) {
    Json* json = parent.member(key);
    if (json == nullptr || !(json->is_object() || (role == Role::zone && json->is_array()))) return nullptr;
    return &parts_.emplace_back(Part{parent.kind, &type, role, json, child_pointer(parent.pointer, key),
                                     parent.depth, parent.is_enabled});
}

void PartLister::add_list(const Part& parent, std::string_view key, const Type& type,
                          const std::function<void(const Part&)>& visit) {
    for (Part& item : items_of(parent, key)) {
        item.type = &type;
        parts_.push_back(item);
        visit(item);
    }
}

void PartLister::add_emitters(const Part& parent, std::string_view key, std::size_t depth) {
    for (Part& emitter : items_of(parent, key)) {
        emitter.kind = find_kind(kinds_, *emitter.json);
        if (emitter.kind == nullptr) continue;
        emitter.type = &emitter.kind->type();
        emitter.depth = depth;
        parts_.push_back(emitter);
        emitter.kind->list_parts(emitter, *this);
    }
}

void PartLister::add_typed_list(const Part& parent, std::string_view key,
                                std::span<const Type* const> types) {
    for (Part& item : items_of(parent, key)) {
        item.role = Role::module;
        add_typed(std::move(item), types);
    }
}

void PartLister::add_typed(Part part, std::span<const Type* const> types) {
    part.type = type_named(part.member("type"), types);
    if (part.type == nullptr) return;
    parts_.push_back(part);
    for (const Field& field : part.type->fields) {
        Part inner{part.kind,
                   nullptr,
                   Role::distribution,
                   part.member(field.name),
                   child_pointer(part.pointer, field.name),
                   part.depth};
        if (field.name == "spawner") {
            inner.role = Role::module;
            add_typed(std::move(inner), kSpawnModules);
        } else {
            add_typed(std::move(inner), kDistributions);
        }
    }
}

std::vector<Part> list_parts(Json& effect, Kinds kinds) {
    return PartLister(kinds).list(effect);
}

const Field* Part::field(std::string_view name) const {
    const auto found = std::find_if(type->fields.begin(), type->fields.end(),
                                    [&](const Field& known) { return known.name == name; });
    return found != type->fields.end() ? &*found : nullptr;
}

std::string Part::misspelling_of(std::string_view name) const {
    return misspelling_in(*json, *type, name);
}

bool is_bookkeeping(std::string_view key) {
    return key == "id" || key == "cache" || key == "isEnabled" || key == "$schema" || key == "textureRef";
}

std::vector<std::string> zone_keys(const Json& values, bool has_type_key) {
    std::vector<std::string> keys;
    for (const auto& item : values.items()) {
        if (!has_type_key || item.key() != "zoneType") keys.push_back(item.key());
    }
    sort_by_number(keys, rank_of);
    return keys;
}

}  // namespace nebula

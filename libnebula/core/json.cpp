#include "libnebula/core/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace nebula {

const Json* find_member(const Json* object, std::string_view key) {
    if (object == nullptr || !object->is_object()) return nullptr;
    for (const auto& [name, value] : object->get_ref<const Json::object_t&>()) {
        if (name == key) return &value;
    }
    return nullptr;
}

Json* find_member(Json* object, std::string_view key) {
    return const_cast<Json*>(find_member(static_cast<const Json*>(object), key));
}

void set_member(Json& object, std::string_view key, Json value, Place place) {
    if (Json* old = find_member(&object, key)) {
        *old = std::move(value);
        return;
    }
    auto& members = object.get_ref<Json::object_t&>();
    Json::object_t grown;
    grown.reserve(members.size() + 1);
    if (place == Place::first) grown.emplace_back(key, nullptr);
    for (auto& [name, member] : members) grown.emplace_back(name, std::move(member));
    if (place == Place::last) grown.emplace_back(key, nullptr);
    (place == Place::first ? grown.front() : grown.back()).second = std::move(value);
    members.swap(grown);
}

std::optional<std::uint64_t> as_count(const Json* value) {
    if (value == nullptr || !value->is_number()) return std::nullopt;
    const auto number = value->get<double>();
    if (number < 0 || number > 0x1p53 || number != std::floor(number)) return std::nullopt;
    return static_cast<std::uint64_t>(number);
}

std::string_view kind_of(const Json& value) {
    if (value.is_object()) return "an object";
    if (value.is_array()) return "a list";
    if (value.is_string()) return "text";
    if (value.is_number()) return "a number";
    return value.is_boolean() ? "true or false" : "null";
}

Json ref_to_json(const AssetRef& ref) {
    Json object = Json::object();
    set_member(object, kRefKey, ref.text());
    return object;
}

std::string child_pointer(std::string_view pointer, std::string_view key) {
    std::string child(pointer);
    child += '/';
    for (const char c : key) {
        if (c == '~' || c == '/') {
            child += c == '~' ? "~0" : "~1";
        } else {
            child += c;
        }
    }
    return child;
}

std::string child_pointer(std::string_view pointer, std::size_t index) {
    return child_pointer(pointer, std::to_string(index));
}

}  // namespace nebula

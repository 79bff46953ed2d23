// The document tree. Headers use this file; only sources that look inside a value include nlohmann/json.hpp.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "nebula/asset.hpp"

namespace nebula {

// Key order is data: three-nebula passes a zone's values in file order and ignores their names.
using Json = nlohmann::ordered_json;

inline constexpr std::string_view kRefKey = "$ref";
inline constexpr std::string_view kRefScheme = "sha256:";

// Null when `object` is null, is no object, or lacks the key.
const Json* find_member(const Json* object, std::string_view key);
Json* find_member(Json* object, std::string_view key);

enum class Place { first, last };

// Sets a member, in its old place if it has one. operator[] would copy every sibling as the object grows.
void set_member(Json& object, std::string_view key, Json value, Place place = Place::last);

// The value of a number that is whole, not negative, and exact as a double.
std::optional<std::uint64_t> as_count(const Json* value);

// "a list", "text" and so on, for messages.
std::string_view kind_of(const Json& value);

// {"$ref": "sha256:..."}
Json ref_to_json(const AssetRef& ref);

std::string child_pointer(std::string_view pointer, std::string_view key);
std::string child_pointer(std::string_view pointer, std::size_t index);

}  // namespace nebula

#include "libnebula/effect/misspelling.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

// The x, y or z that ends a name such as "ax" or "minY", or that starts one such as "x1". Otherwise NUL.
char axis_named_by(std::string_view name) {
    if (name.size() < 2) return '\0';
    const char last = name.back();
    if (last >= 'X' && last <= 'Z') return static_cast<char>(last - 'X' + 'x');
    if (name.size() > 2) return '\0';
    const char letter = is_digit(last) ? name.front() : last;
    return letter >= 'x' && letter <= 'z' ? letter : '\0';
}

bool name_different_axes(std::string_view a, std::string_view b) {
    const char first = axis_named_by(a);
    const char second = axis_named_by(b);
    return first != '\0' && second != '\0' && first != second;
}

}  // namespace

std::string_view field_meant(std::string_view key, const Json& object, const contracts::Type& type) {
    std::vector<std::string_view> absent;
    for (const contracts::Field& field : type.fields) {
        if (field.name == key) return {};
        if (find_member(&object, field.name) == nullptr && !name_different_axes(key, field.name))
            absent.push_back(field.name);
    }
    return closest_name(key, absent);
}

std::string misspelling_in(const Json& object, const contracts::Type& type, std::string_view field) {
    for (const auto& item : object.items()) {
        if (field_meant(item.key(), object, type) == field) return item.key();
    }
    return {};
}

}  // namespace nebula

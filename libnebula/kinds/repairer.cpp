#include "libnebula/kinds/repairer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <utility>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/read_double.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {

using namespace contracts;

bool takes_numbers(const Field* field) {
    using enum FieldType;
    return field != nullptr && (field->type == number || field->type == numbers || field->type == lifetime ||
                                field->type == angle);
}

void Repairer::note(std::string change, std::string pointer) {
    notes.push_back(diagnose(codes::kRepaired, std::move(change), {}, std::move(pointer)));
}

void Repairer::replace(Json& value, Json better, const std::string& pointer) {
    note(fmt::format("changed {} to {}", quote(value), quote(better)), pointer);
    value = std::move(better);
}

void Repairer::unquote(Json& value, const std::string& pointer) {
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        unquote(value[i], child_pointer(pointer, i));
    if (!value.is_string()) return;
    const std::string_view text = trim(value.get_ref<const std::string&>());
    double number = 0;
    const auto [end, error] = read_double(text, number);
    if (error == std::errc() && end == text.data() + text.size() && std::isfinite(number))
        replace(value, number, pointer);
}

void Repairer::unquote_numbers(const Part& part, const std::function<bool(const std::string&)>& is_numeric) {
    for (const auto& item : part.json->items()) {
        if (is_numeric(item.key())) unquote(item.value(), child_pointer(part.pointer, item.key()));
    }
}

void Repairer::correct_names(const Part& part) {
    if (!wants(codes::kUnknownName)) return;
    for (const Field& field : part.type->fields) {
        Json* value = field.type == FieldType::choice ? part.member(field.name) : nullptr;
        if (value == nullptr || !value->is_string()) continue;
        const std::string closest(closest_name(value->get_ref<const std::string&>(), field.choices, 1));
        if (!closest.empty() && *value != closest)
            replace(*value, closest, child_pointer(part.pointer, field.name));
    }
}

}  // namespace nebula

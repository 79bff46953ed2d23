#include "libnebula/check/config_values.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::config_values {

void expect(bool holds, const Json& value, std::string_view what) {
    if (!holds) fail(codes::kBadConfig, fmt::format("{} is not {}", quote(value), what));
}

std::string text_of(const Json& value) {
    expect(value.is_string(), value, "text");
    return value.get<std::string>();
}

double number_of(const Json& value, double least, double most) {
    expect(value.is_number() && value.get<double>() >= least && value.get<double>() <= most, value,
           fmt::format("a number from {} to {}", least, most));
    return value.get<double>();
}

std::uint32_t count_of(const Json& value, std::uint32_t least, std::uint32_t most) {
    const std::optional<std::uint64_t> count = as_count(&value);
    expect(count && *count >= least && *count <= most, value,
           fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::uint32_t>(count.value_or(0));
}

void for_each_member(const Json& object, const std::function<void(const std::string&, const Json&)>& read) {
    expect(object.is_object(), object, "an object");
    for (const auto& item : object.items()) {
        try {
            read(item.key(), item.value());
        } catch (const Error& error) {
            Diagnostic diagnostic = error.diagnostics().front();
            diagnostic.pointer.insert(0, child_pointer("", item.key()));
            throw Error(std::move(diagnostic));
        }
    }
}

void read_members(const Json& object, const Readers& readers) {
    for_each_member(object, [&](const std::string& key, const Json& value) { look_up(key, readers)(value); });
}

void fail_unknown(const std::string& name, const std::vector<std::string_view>& names) {
    fail(codes::kBadConfig, fmt::format("\"{}\" is not one of {}{}", clip(name), listed(names),
                                        did_you_mean(closest_name(name, names))));
}

}  // namespace nebula::config_values

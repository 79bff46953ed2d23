#include "apps/wasm/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"

namespace nebula::wasm {
namespace {

constexpr std::int64_t kLargestExact = (std::int64_t{1} << 53) - 1;

void require(bool holds, std::string_view name, const Json& value, std::string_view wanted) {
    if (!holds)
        fail(codes::kUsage, fmt::format("the option {} is {}, and must be {}", name, quote(value), wanted));
}

}  // namespace

Options::Options(Json given) : given_(std::move(given)) {
    if (!given_.is_object()) fail(codes::kUsage, fmt::format("{} is no object of options", quote(given_)));
}

std::optional<Json> Options::take(const std::string& name) {
    known_.push_back(name);
    Json* found = find_member(&given_, name);
    if (found == nullptr) return std::nullopt;
    std::optional<Json> value(std::in_place, std::move(*found));
    given_.erase(name);
    return value;
}

std::optional<bool> Options::flag(const std::string& name) {
    const std::optional<Json> value = take(name);
    if (!value) return std::nullopt;
    require(value->is_boolean(), name, *value, "true or false");
    return value->get<bool>();
}

std::optional<std::string> Options::text(const std::string& name) {
    const std::optional<Json> value = take(name);
    if (!value) return std::nullopt;
    require(value->is_string(), name, *value, "text");
    return value->get<std::string>();
}

std::optional<std::string> Options::choice(const std::string& name, const std::vector<std::string>& choices) {
    std::optional<std::string> value = text(name);
    if (!value) return std::nullopt;
    const bool is_offered = std::find(choices.begin(), choices.end(), *value) != choices.end();
    require(is_offered, name, *value, "one of " + join(choices, ", "));
    return value;
}

std::optional<double> Options::number(const std::string& name, double least, double most) {
    const std::optional<Json> value = take(name);
    if (!value) return std::nullopt;
    const bool is_within =
        value->is_number() && value->get<double>() >= least && value->get<double>() <= most;
    require(is_within, name, *value, fmt::format("a number from {} to {}", least, most));
    return value->get<double>();
}

std::optional<std::int64_t> Options::whole(const std::string& name, std::int64_t least, std::int64_t most) {
    const std::optional<Json> value = take(name);
    if (!value) return std::nullopt;
    const double number = value->is_number() ? value->get<double>() : NAN;
    const bool fits = number >= static_cast<double>(least) && number <= static_cast<double>(most);
    require(fits && number == std::floor(number), name, *value,
            fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(number);
}

std::vector<std::string> Options::texts(const std::string& name) {
    const Json list = take(name).value_or(Json::array());
    const auto is_text = [](const Json& item) { return item.is_string(); };
    require(list.is_array() && std::all_of(list.begin(), list.end(), is_text), name, list, "a list of texts");
    return list.get<std::vector<std::string>>();
}

std::int64_t Options::seed() {
    return whole("seed", -kLargestExact, kLargestExact).value_or(1);
}

Limits Options::limits() {
    Options given(take("limits").value_or(Json::object()));
    Limits limits;
    for (const contracts::Limit& limit : contracts::kLimits) {
        const std::string name = camel_case(limit.option.substr(limit.option.find('.') + 1));
        if (const auto value = given.whole(name, 1, static_cast<std::int64_t>(limit.ceiling)))
            limits.*limit.value = *value;
    }
    given.check_all_taken();
    return limits;
}

void Options::check_all_taken() const {
    if (given_.empty()) return;
    fail(codes::kUsage, fmt::format("there is no option {}", quote(Json(given_.begin().key()))),
         "the options are " + join(known_, ", "));
}

std::string camel_case(std::string_view name) {
    std::string spelled;
    for (const std::string_view word : split(name, '_')) {
        const std::size_t start = spelled.size();
        spelled += word;
        if (start > 0 && !word.empty()) spelled[start] = static_cast<char>(std::toupper(word.front()));
    }
    return spelled;
}

}  // namespace nebula::wasm

// Reads the values of a config. Each function throws bad-config for one that is wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libnebula/core/json.hpp"

namespace nebula::config_values {

// `what` ends the sentence "3 is not ...".
void expect(bool holds, const Json& value, std::string_view what);

std::string text_of(const Json& value);
double number_of(const Json& value, double least, double most);
std::uint32_t count_of(const Json& value, std::uint32_t least, std::uint32_t most);

// Calls `read` on each member, and points what it throws at that member.
void for_each_member(const Json& object, const std::function<void(const std::string&, const Json&)>& read);

// The keys that an object may have, and what reads each.
using Readers = std::vector<std::pair<std::string_view, std::function<void(const Json&)>>>;
void read_members(const Json& object, const Readers& readers);

[[noreturn]] void fail_unknown(const std::string& name, const std::vector<std::string_view>& names);

// The value that a table gives for `name`. Throws, with a suggestion, when the name is not in it.
template <typename Value>
Value look_up(const std::string& name, const std::vector<std::pair<std::string_view, Value>>& table) {
    std::vector<std::string_view> names;
    for (const auto& [known, value] : table) {
        if (known == name) return value;
        names.push_back(known);
    }
    fail_unknown(name, names);
}

}  // namespace nebula::config_values

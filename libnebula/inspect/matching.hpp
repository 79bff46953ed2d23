// Tells which item of a list has become which item of another.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "libnebula/core/json.hpp"

namespace nebula {

// An index in the old list and one in the new, rising in the new.
using ItemPairs = std::vector<std::pair<std::size_t, std::size_t>>;

// The text under `key`; empty when there is none.
std::string text_member(const Json& object, std::string_view key);

// The pairing, in order, with the greatest total likeness.
ItemPairs match_in_order(const Json& before, const Json& after);

// The same, unless the items are more alike in another order.
ItemPairs match_in_any_order(const Json& before, const Json& after);

// From 0, for values that have nothing in common, to 1 for equal ones.
double likeness_of(const Json& before, const Json& after);

}  // namespace nebula

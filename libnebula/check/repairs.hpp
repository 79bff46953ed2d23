#pragma once

#include <set>

#include "libnebula/document/document_state.hpp"

namespace nebula {

// The codes whose repair changes how a working effect looks, and so is made only when asked for by name.
std::vector<std::string> optional_repairs();

// Makes every repair that has one meaning, and those of `named`. Returns a note of each.
Diagnostics repair(DocumentState& document, const std::set<std::string, std::less<>>& named);

}  // namespace nebula

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

namespace nebula {

// What a name in a data module stands for: a constant's literal, or the path in an import. A use reads that
// text again, so that a finding inside it is placed where it is written.
struct NamedLiteral {
    std::size_t offset = 0;
    std::uint64_t weight = 0;  // about the bytes that it takes with every name in it written out
    bool is_import = false;
};

using ModuleNames = std::map<std::string_view, NamedLiteral>;

}  // namespace nebula

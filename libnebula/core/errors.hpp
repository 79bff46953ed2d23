#pragma once

#include <cstdint>
#include <string>

#include "libnebula/contracts/generated/codes.hpp"
#include "libnebula/contracts/generated/contracts.hpp"
#include "libnebula/core/option_names.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

Diagnostic diagnose(const Code& code, std::string message, std::string fix = {}, std::string pointer = {});

[[noreturn]] void fail(const Code& code, std::string message, std::string fix = {}, std::string pointer = {});

// `subject` says what is past the limit, as in "the asset is 300 MB".
Diagnostic limit_exceeded(const contracts::Limit& limit, const Limits& limits, std::string_view subject);

// Throws when `amount` is past the limit. `name` is what was measured, as in "system.json".
void check_limit(const contracts::Limit& limit, const Limits& limits, std::uint64_t amount,
                 std::string_view name);

bool has_errors(const Diagnostics& diagnostics);

// In the order of the file.
void sort_by_place(Diagnostics& diagnostics);

void append(Diagnostics& to, const Diagnostics& more);

}  // namespace nebula

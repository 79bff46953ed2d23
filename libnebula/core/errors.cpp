#include "libnebula/core/errors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/sorting.hpp"

namespace nebula {
namespace {

bool is_error(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error;
}

}  // namespace

Error::Error(Diagnostic diagnostic) {
    diagnostics_.push_back(std::move(diagnostic));
}

Error::Error(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}

const char* Error::what() const noexcept {
    const auto first = std::find_if(diagnostics_.begin(), diagnostics_.end(), is_error);
    return first == diagnostics_.end() ? "unknown error" : first->message.c_str();
}

Diagnostic diagnose(const Code& code, std::string message, std::string fix, std::string pointer) {
    return {std::string(code.name), code.severity, std::move(message), std::move(fix), std::move(pointer)};
}

void fail(const Code& code, std::string message, std::string fix, std::string pointer) {
    throw Error(diagnose(code, std::move(message), std::move(fix), std::move(pointer)));
}

Diagnostic limit_exceeded(const contracts::Limit& limit, const Limits& limits, std::string_view subject) {
    const std::string option = option_name(limit.option);
    return diagnose(codes::kLimitExceeded,
                    fmt::format("{}; the limit on {} is {} {} ({})", subject, limit.what, limits.*limit.value,
                                limit.unit, option),
                    fmt::format("if you trust this input, raise the limit with {}", option));
}

void check_limit(const contracts::Limit& limit, const Limits& limits, std::uint64_t amount,
                 std::string_view name) {
    if (amount <= limits.*limit.value) return;
    throw Error(limit_exceeded(limit, limits, fmt::format("{} has {} {}", name, amount, limit.unit)));
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(), is_error);
}

void sort_by_place(Diagnostics& diagnostics) {
    sort_by_number(diagnostics, [](const Diagnostic& found) {
        constexpr double kLongestLine = 0x1p30;
        return static_cast<double>(found.line) * kLongestLine + static_cast<double>(found.column);
    });
}

void append(Diagnostics& to, const Diagnostics& more) {
    for (const Diagnostic& diagnostic : more) to.push_back(diagnostic);
}

}  // namespace nebula

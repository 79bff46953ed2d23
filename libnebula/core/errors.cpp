#include "libnebula/core/errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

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
    // A multimap keeps equals in order too, with a tenth of the code of std::stable_sort.
    std::multimap<std::pair<std::size_t, std::size_t>, Diagnostic> by_place;
    for (Diagnostic& found : diagnostics) {
        const std::pair place(found.line, found.column);
        by_place.emplace(place, std::move(found));
    }
    diagnostics.clear();
    for (auto& [place, found] : by_place) diagnostics.push_back(std::move(found));
}

void append(Diagnostics& to, const Diagnostics& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace nebula

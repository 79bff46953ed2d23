// Stands in for fmt's library, which would be a tenth of the player, and there only words messages. It
// knows fields that are in order, and has the page write each number.
#include <fmt/core.h>

#include <type_traits>

#include "libhost/wasm/host.hpp"

// `style` is what follows the colon of the field. The result is held for host::take().
extern "C" std::size_t host_format_number(double number, const char* style, std::size_t style_size);

namespace {

struct ArgumentText {
    template <typename Value>
    std::string operator()(Value value) const {
        if constexpr (std::is_same_v<Value, char>) {
            return {value};
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return nebula::host::take(
                host_format_number(static_cast<double>(value), style.data(), style.size()));
        } else if constexpr (std::is_convertible_v<Value, fmt::string_view>) {
            const fmt::string_view text = value;
            return {text.data(), text.size()};
        } else {
            return "?";
        }
    }

    std::string_view style;
};

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): fmt's own names would hide it
std::string fmt::vformat(string_view pattern, format_args arguments) {
    std::string text;
    std::string_view rest(pattern.data(), pattern.size());
    for (int next = 0; !rest.empty();) {
        if (rest.starts_with("{{") || rest.starts_with("}}")) {
            text += rest.front();
            rest.remove_prefix(2);
        } else if (rest.front() == '{') {
            const std::string_view field = rest.substr(0, rest.find('}') + 1);
            const std::string_view style = field.size() > 2 ? field.substr(2, field.size() - 3) : "";
            text += visit_format_arg(ArgumentText{style}, arguments.get(next++));
            rest.remove_prefix(field.size());
        } else {
            text += rest.front();
            rest.remove_prefix(1);
        }
    }
    return text;
}

#include "libnebula/core/script_tokens.hpp"

#include <algorithm>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr std::size_t kMostTokens = 1'000'000;

bool is_one_of(char c, std::string_view characters) {
    return characters.find(c) != std::string_view::npos;
}

bool is_part_of_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

// The length of the comment at the start of `rest`, or 0.
std::size_t comment_length(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
    if (!rest.starts_with("/*")) return 0;
    return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
}

// Up to the closing quote. Only a template goes on past its line, so a quote in a regular expression or a
// lost one spoils no more than that line.
std::string_view quoted_text(std::string_view rest) {
    const char quote = rest.front();
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != quote && (quote == '`' || !is_one_of(rest[end], "\r\n")))
        end += rest[end] == '\\' ? 2 : 1;
    return rest.substr(1, end - 1);
}

ScriptToken take_token(std::string_view& rest) {
    ScriptToken token;
    if (is_one_of(rest.front(), "\"'`")) {
        token = {ScriptToken::Kind::text, quoted_text(rest)};
        const bool is_closed = rest.substr(token.spelling.size() + 1).starts_with(rest.front());
        rest.remove_prefix(is_closed ? 2 : 1);
    } else if (is_part_of_word(rest.front())) {
        const auto length = std::find_if_not(rest.begin(), rest.end(), is_part_of_word) - rest.begin();
        token = {ScriptToken::Kind::word, rest.substr(0, static_cast<std::size_t>(length))};
    } else {
        token = {ScriptToken::Kind::symbol, rest.substr(0, rest.starts_with("=>") ? 2 : 1)};
    }
    rest.remove_prefix(token.spelling.size());
    return token;
}

}  // namespace

std::vector<ScriptToken> split_script(std::string_view script) {
    std::vector<ScriptToken> tokens;
    std::size_t depth = 0;
    bool starts_line = true;
    while (!script.empty() && tokens.size() < kMostTokens) {
        const char c = script.front();
        if (const std::size_t blank = c == ' ' || is_control(c) ? 1 : comment_length(script)) {
            starts_line = starts_line || is_one_of(c, "\r\n");
            script.remove_prefix(blank);
            continue;
        }
        if (is_one_of(c, "}])") && depth > 0) --depth;
        ScriptToken& token = tokens.emplace_back(take_token(script));
        token.depth = depth;
        token.starts_line = starts_line;
        starts_line = false;
        if (is_one_of(c, "{[(")) ++depth;
    }
    return tokens;
}

}  // namespace nebula

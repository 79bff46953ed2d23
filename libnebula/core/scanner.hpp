// The tokens of JSON and of JavaScript literals.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/source_text.hpp"

namespace nebula {

// The length of the start of `text` that is printable ASCII, with no backslash and no `quote`.
std::size_t plain_run_length(std::string_view text, char quote);

// Every reading function first skips white space and comments.
class Scanner {
public:
    // An integer stays one, so that an id past 2^53 keeps its digits.
    using Number = std::variant<std::int64_t, std::uint64_t, double>;

    explicit Scanner(const SourceText& source) : source_(source), text_(source.text()) {}

    // The next character, or NUL at the end.
    char peek();
    bool at_end();
    bool at_string();
    bool at_number();
    std::size_t offset();
    void rewind(std::size_t offset) { at_ = offset; }
    bool saw_comment() const { return saw_comment_; }

    bool accept(char symbol);
    bool accept_word(std::string_view word);
    void skip_character();

    // The identifier that comes next; empty when there is none.
    std::string_view peek_word();
    std::string_view read_word();
    std::string read_string();
    // A number with no sign.
    Number read_number();

    // "'x'" or "the end of the file", for messages.
    std::string describe_next();

    [[noreturn]] void fail_at(std::size_t offset, Diagnostic diagnostic) const;

private:
    void skip_trivia();
    bool skip_comment();
    void copy_plain_run(std::string& out, char quote);
    void read_special(std::string& out, char quote, std::size_t start);
    void read_escape(std::string& out);
    char32_t read_code_point();
    char32_t read_hex(std::size_t digits);
    std::string_view number_token();
    [[noreturn]] void fail_syntax(std::size_t offset, std::string message, std::string fix = {}) const;

    const SourceText& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t released_ = 0;
    bool saw_comment_ = false;
};

}  // namespace nebula

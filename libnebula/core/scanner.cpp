#include "libnebula/core/scanner.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <optional>

#include "libnebula/core/read_double.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

bool is_special(char c, char quote) {
    return (static_cast<signed char>(c) < 0x20) | (c == '\\') | (c == quote);
}

bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$';
}

// White space that JavaScript allows and that text pasted from a web page brings along.
std::size_t wide_space_length(std::string_view text) {
    for (const std::string_view space : {"\u00a0", "\ufeff", "\u2028", "\u2029"}) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

template <typename Integer>
std::errc parse_whole(std::string_view text, Integer& value, int base = 10) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

// read_double gives no value out of range, where JavaScript gives zero or Infinity.
double out_of_range_value(std::string_view text) {
    const std::size_t mark = std::min(text.find('e'), text.size());
    const std::size_t point = std::min(text.find('.'), mark);
    double exponent = 0;
    for (const char c : text.substr(mark)) exponent = is_digit(c) ? exponent * 10 + (c - '0') : exponent;
    if (text.find('-') != std::string_view::npos) exponent = -exponent;
    const double magnitude =
        static_cast<double>(point) - static_cast<double>(text.find_first_of("123456789"));
    return exponent + magnitude > 0 ? HUGE_VAL : 0.0;
}

std::optional<Scanner::Number> parse_number(std::string_view token) {
    std::string text = to_lower(token);
    std::erase(text, '_');
    std::uint64_t integer = 0;
    if (text.size() > 1 && text[0] == '0') {
        // 010 is 8 in a script, an error in a module and no JSON.
        if (is_digit(text[1])) return std::nullopt;
        const int base = text[1] == 'x' ? 16 : text[1] == 'o' ? 8 : text[1] == 'b' ? 2 : 0;
        if (base != 0 && parse_whole(text.substr(2), integer, base) == std::errc()) return integer;
    }
    if (parse_whole(text, integer) == std::errc()) return integer;
    double number = 0;
    const auto [end, error] = read_double(text, number);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error == std::errc::result_out_of_range) return out_of_range_value(text);
    if (error != std::errc()) return std::nullopt;
    return number;
}

// Without a branch, which the compiler vectorises. As a function of its own, it soon gets WebAssembly's
// optimised code, which takes over only at a call.
[[gnu::noinline]] bool has_special(std::string_view block, char quote) {
    unsigned char found = 0;
    for (const char c : block) found |= static_cast<unsigned char>(is_special(c, quote));
    return found != 0;
}

}  // namespace

std::size_t plain_run_length(std::string_view text, char quote) {
    // Most texts are short names. The rest are textures, which are most of a file.
    constexpr std::size_t kShort = 64, kBlock = 1024;
    const auto skip_plain = [&](std::size_t at, std::size_t end) {
        while (at < end && !is_special(text[at], quote)) ++at;
        return at;
    };
    std::size_t at = skip_plain(0, std::min(kShort, text.size()));
    if (at < kShort) return at;
    while (at + kBlock <= text.size() && !has_special(text.substr(at, kBlock), quote)) at += kBlock;
    return skip_plain(at, text.size());
}

void Scanner::skip_trivia() {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            ++at_;
        } else if (const std::size_t length = (c & 0x80) != 0 ? wide_space_length(text_.substr(at_)) : 0) {
            at_ += length;
        } else if (c != '/' || !skip_comment()) {
            return;
        }
    }
}

bool Scanner::skip_comment() {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("//")) {
        at_ += std::min(rest.find_first_of("\r\n"), rest.size());
    } else if (rest.starts_with("/*")) {
        const std::size_t end = rest.find("*/", 2);
        if (end == std::string_view::npos) fail_syntax(at_, "this comment is never closed", "end it with */");
        at_ += end + 2;
    } else {
        return false;
    }
    saw_comment_ = true;
    return true;
}

char Scanner::peek() {
    return at_end() ? '\0' : text_[at_];
}

bool Scanner::at_end() {
    return offset() == text_.size();
}

bool Scanner::at_string() {
    const char c = peek();
    return c == '"' || c == '\'' || c == '`';
}

bool Scanner::at_number() {
    const char c = peek();
    return is_digit(c) || (c == '.' && at_ + 1 < text_.size() && is_digit(text_[at_ + 1]));
}

std::size_t Scanner::offset() {
    skip_trivia();
    return at_;
}

bool Scanner::accept(char symbol) {
    if (peek() != symbol) return false;
    ++at_;
    return true;
}

bool Scanner::accept_word(std::string_view word) {
    if (peek_word() != word) return false;
    at_ += word.size();
    return true;
}

void Scanner::skip_character() {
    if (!at_end()) ++at_;
}

std::string_view Scanner::peek_word() {
    if (is_digit(peek())) return {};
    std::size_t end = at_;
    for (;;) {
        const std::string_view rest = text_.substr(end);
        // Accented and other alphabets count as letters. Typographic quotes and dashes, U+2xxx, do not.
        const bool is_wide = utf8_length(rest) > 1 && rest[0] != '\xe2' && wide_space_length(rest) == 0;
        if (!is_wide && (rest.empty() || !is_word_character(rest[0]))) return text_.substr(at_, end - at_);
        end += utf8_length(rest);
    }
}

std::string_view Scanner::read_word() {
    const std::string_view word = peek_word();
    at_ += word.size();
    return word;
}

std::string Scanner::read_string() {
    const char quote = peek();
    const std::size_t start = at_++;
    std::string out;
    for (;;) {
        copy_plain_run(out, quote);
        if (at_ == text_.size()) {
            fail_syntax(start, "this text is never closed: the file ends inside it",
                        "the file may have been cut off; get it again");
        }
        if (text_[at_] == quote) break;
        read_special(out, quote, start);
    }
    ++at_;
    if (quote == '`' && text_.substr(start, at_ - start).find("${") != std::string_view::npos) {
        fail_at(start,
                diagnose(codes::kComputedValue, "a template with ${...} is computed when the module runs",
                         "write the text out"));
    }
    return out;
}

void Scanner::copy_plain_run(std::string& out, char quote) {
    constexpr std::size_t kChunk = 1 << 20;
    std::string_view run = text_.substr(at_, plain_run_length(text_.substr(at_), quote));
    if (out.empty()) reserve_large(out, run.size());
    // Source pages are given back as they are copied, so that a large texture is never in memory twice.
    for (; !run.empty(); run.remove_prefix(std::min(kChunk, run.size()))) {
        out += run.substr(0, kChunk);
        at_ += std::min(kChunk, run.size());
        if (at_ >= released_ + kChunk) {
            source_.release(text_.substr(released_, at_ - released_));
            released_ = at_;
        }
    }
}

void Scanner::read_special(std::string& out, char quote, std::size_t start) {
    const char c = text_[at_];
    if (c == '\\') return read_escape(out);
    if (c == '\n' || c == '\r') {
        if (quote != '`') fail_syntax(start, "this text is not closed on its line", "add the missing quote");
        at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
        out += '\n';
        return;
    }
    if (is_control(c) && c != '\t') {
        fail_syntax(at_, fmt::format("text holds the control character {}", static_cast<int>(c)));
    }
    const std::size_t length = utf8_length(text_.substr(at_));
    if (length == 0) {
        fail_at(at_,
                diagnose(codes::kBadEncoding,
                         fmt::format("byte 0x{:02X} is not UTF-8; the file may be in Latin-1 or Windows-1252",
                                     static_cast<unsigned char>(c)),
                         "save the file as UTF-8"));
    }
    out += text_.substr(at_, length);
    at_ += length;
}

void Scanner::read_escape(std::string& out) {
    constexpr std::string_view kNames = "\"'`\\/bfnrtv$";
    constexpr std::string_view kValues = "\"'`\\/\b\f\n\r\t\v$";
    const std::size_t start = at_++;
    if (at_ == text_.size()) return;
    const char name = text_[at_++];
    const std::string_view rest = text_.substr(at_);
    if (const std::size_t index = kNames.find(name); index != std::string_view::npos) {
        out += kValues[index];
    } else if (name == 'u' || name == 'x') {
        append_utf8(out, name == 'u' ? read_code_point() : read_hex(2));
    } else if (name == '0' && (rest.empty() || !is_digit(rest[0]))) {
        out += '\0';
    } else if (name == '\r' || name == '\n') {
        at_ += name == '\r' && rest.starts_with('\n') ? 1 : 0;
    } else {
        // JavaScript drops the backslash, which would quietly turn img\dot.png into imgdot.png.
        fail_syntax(start, "this backslash starts no escape", "write \\\\ for a backslash, or / in a path");
    }
}

char32_t Scanner::read_code_point() {
    if (text_.substr(at_).starts_with('{')) {
        const std::size_t start = ++at_;
        const std::size_t digits = text_.substr(start, 7).find('}');
        const char32_t code_point = digits == std::string_view::npos ? 0x110000 : read_hex(digits);
        if (digits == 0 || code_point > 0x10ffff) fail_syntax(start, "this escape names no character");
        ++at_;
        return code_point;
    }
    const char32_t high = read_hex(4);
    std::uint32_t low = 0;
    const std::string_view next = text_.substr(at_, 6);
    const bool is_pair = high >> 10 == 0x36 && next.starts_with("\\u") &&
                         parse_whole(next.substr(2), low, 16) == std::errc() && low >> 10 == 0x37;
    if (!is_pair) return high;
    at_ += next.size();
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

char32_t Scanner::read_hex(std::size_t digits) {
    std::uint32_t value = 0;
    if (text_.size() - at_ < digits || parse_whole(text_.substr(at_, digits), value, 16) != std::errc()) {
        fail_syntax(at_, fmt::format("this escape needs {} hex digits", digits),
                    "write \\\\ for a backslash, or / in a path");
    }
    at_ += digits;
    return value;
}

std::string_view Scanner::number_token() {
    const std::size_t start = offset();
    const bool is_hex = to_lower(text_.substr(start, 2)) == "0x";
    for (; at_ < text_.size(); ++at_) {
        const char c = text_[at_];
        const bool is_exponent_sign = (c == '+' || c == '-') && !is_hex && (text_[at_ - 1] | 0x20) == 'e';
        if (!is_word_character(c) && c != '.' && !is_exponent_sign) break;
    }
    return text_.substr(start, at_ - start);
}

Scanner::Number Scanner::read_number() {
    const std::string_view token = number_token();
    const std::optional<Number> number = parse_number(token);
    if (!number) fail_syntax(at_ - token.size(), fmt::format("{} is not a number", clip(token)));
    return *number;
}

std::string Scanner::describe_next() {
    if (at_end()) return "the end of the file";
    if (const std::string_view word = peek_word(); !word.empty()) return fmt::format("'{}'", clip(word));
    const std::size_t length = is_control(text_[at_]) ? 0 : utf8_length(text_.substr(at_));
    if (length == 0) return fmt::format("byte 0x{:02X}", static_cast<unsigned char>(text_[at_]));
    // It may be invisible, or look like another.
    const std::string_view character = text_.substr(at_, length);
    if (length == 1) return fmt::format("'{}'", character);
    return fmt::format("the character U+{:04X}", code_point_of(character));
}

void Scanner::fail_at(std::size_t offset, Diagnostic diagnostic) const {
    PlaceFinder(text_).place(diagnostic, offset);
    throw Error(std::move(diagnostic));
}

void Scanner::fail_syntax(std::size_t offset, std::string message, std::string fix) const {
    fail_at(offset, diagnose(codes::kSyntax, std::move(message), std::move(fix)));
}

}  // namespace nebula

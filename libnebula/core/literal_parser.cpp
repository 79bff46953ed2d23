#include "libnebula/core/literal_parser.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr std::string_view kNeverRun =
    "write the value out, or name a const of this file or an imported image; Nebula reads one module and "
    "never runs it";

// A value in the tree takes about this many bytes, however short its text.
constexpr std::uint64_t kWeightOfValue = 64;

using Members = std::vector<std::pair<std::string, Json>>;

// Finds a repeated key quickly in a large object, with no set for the small objects that are usual.
class KeySet {
public:
    bool add(const std::string& key, const Members& earlier) {
        constexpr std::size_t kSmall = 16;
        if (earlier.size() < kSmall) {
            return std::none_of(earlier.begin(), earlier.end(),
                                [&](const auto& old) { return old.first == key; });
        }
        if (keys_.empty()) {
            for (const auto& member : earlier) keys_.insert(member.first);
        }
        return keys_.insert(key).second;
    }

private:
    std::set<std::string> keys_;
};

Json to_object(Members& members) {
    Json object = Json::object();
    auto& slots = object.get_ref<Json::object_t&>();
    slots.reserve(members.size());
    for (auto& [key, value] : members) slots.emplace_back(std::move(key), std::move(value));
    return object;
}

Scanner::Number negated(const Scanner::Number& number) {
    const auto* integer = std::get_if<std::uint64_t>(&number);
    if (integer != nullptr && *integer > 0 && *integer <= INT64_MAX)
        return -static_cast<std::int64_t>(*integer);
    return -std::visit([](auto value) { return static_cast<double>(value); }, number);
}

class LiteralParser {
public:
    LiteralParser(Scanner& scanner, const Limits& limits, Offsets* wanted, const ModuleNames& names,
                  Draft* draft = nullptr)
        : scanner_(scanner), limits_(limits), wanted_(wanted), names_(names), draft_(draft) {}

    Json parse() {
        const std::size_t start = scanner_.offset();
        note_place(start);
        Json value = parse_value();
        add_weight(scanner_.offset() - start + values_ * kWeightOfValue);
        return value;
    }

private:
    struct Step {
        const std::string* key;  // null in a list
        std::size_t index;
    };

    Json parse_value() {
        ++values_;
        Json value = parse_bare_value();
        skip_type_assertions(scanner_);
        return value;
    }

    Json parse_bare_value() {
        const char c = scanner_.peek();
        if (c == '{' || c == '[' || c == '(') return parse_nested(c);
        if (scanner_.at_string()) return scanner_.read_string();
        if (scanner_.accept_word("true")) return true;
        if (scanner_.accept_word("false")) return false;
        if (scanner_.accept_word("null")) return nullptr;
        if (at_name()) return parse_name();
        if (std::optional<std::string> path = accept_url()) return std::move(*path);
        return parse_number();
    }

    // new URL('./dot.png', import.meta.url).href, which is how a module names a file beside itself.
    std::optional<std::string> accept_url() {
        const std::size_t start = scanner_.offset();
        if (!scanner_.accept_word("new")) return std::nullopt;
        const auto accept_member = [&](std::string_view name) {
            return scanner_.accept('.') && scanner_.accept_word(name);
        };
        if (scanner_.accept_word("URL") && scanner_.accept('(') && scanner_.at_string()) {
            std::string path = scanner_.read_string();
            const bool is_beside = scanner_.accept(',') && scanner_.accept_word("import") &&
                                   accept_member("meta") && accept_member("url");
            if (is_beside && scanner_.accept(')') && accept_member("href")) return path;
        }
        scanner_.rewind(start);
        return std::nullopt;
    }

    bool at_name() { return !names_.empty() && names_.contains(scanner_.peek_word()); }

    Json parse_name() {
        const std::size_t start = scanner_.offset();
        const NamedLiteral& named = names_.at(scanner_.read_word());
        // Next imports an image as an object, whose address is its src.
        const std::size_t after = scanner_.offset();
        if (!named.is_import || !scanner_.accept('.') || !scanner_.accept_word("src")) scanner_.rewind(after);
        return value_of(named, start);
    }

    Json value_of(const NamedLiteral& named, std::size_t use) {
        if (draft_ != nullptr) {
            add_weight(named.weight);
            return leave_gap();
        }
        if (++names_deep_ > limits_.nesting)
            refuse(use,
                   limit_exceeded(contracts::kNestingLimit, limits_, "constants name each other too deep"));
        const std::size_t after = scanner_.offset();
        scanner_.rewind(named.offset);
        Json value = named.is_import ? Json(scanner_.read_string()) : parse_value();
        scanner_.rewind(after);
        --names_deep_;
        return value;
    }

    Json leave_gap() {
        draft_->is_final = false;
        return nullptr;
    }

    void add_weight(std::uint64_t more) {
        if (draft_ != nullptr) draft_->weight += std::min(more, UINT64_MAX - draft_->weight);
    }

    Json parse_nested(char opener) {
        if (++depth_ > limits_.nesting) {
            refuse(scanner_.offset(),
                   limit_exceeded(contracts::kNestingLimit, limits_, "this is nested too deep"));
        }
        scanner_.skip_character();
        Json value = opener == '{' ? parse_object() : opener == '[' ? parse_list() : parse_value();
        if (opener == '(' && !scanner_.accept(')')) fail_unexpected(scanner_, "')'", pointer());
        --depth_;
        return value;
    }

    Json parse_object() {
        Members members;
        KeySet keys;
        while (!scanner_.accept('}')) {
            const std::size_t start = scanner_.offset();
            std::string key = parse_key();
            path_.push_back({&key, 0});
            if (!keys.add(key, members)) {
                refuse(start,
                       diagnose(codes::kDuplicateKey, fmt::format("the key \"{}\" appears twice", clip(key)),
                                "remove one; a browser uses the last value, in the place of the first"));
            }
            note_place(start);
            if (!scanner_.accept(':')) rewind_to_shorthand(start);
            Json value = parse_value();
            end_item('}');
            members.emplace_back(std::move(key), std::move(value));
        }
        return to_object(members);
    }

    // {texture} is {texture: texture}.
    void rewind_to_shorthand(std::size_t key) {
        const std::size_t after = scanner_.offset();
        const bool ends_item = scanner_.peek() == ',' || scanner_.peek() == '}';
        scanner_.rewind(key);
        if (ends_item && at_name()) return;
        scanner_.rewind(after);
        fail_unexpected(scanner_, "':'", pointer());
    }

    std::string parse_key() {
        if (scanner_.at_string()) return scanner_.read_string();
        const std::size_t start = scanner_.offset();
        if (scanner_.at_number()) {
            const Scanner::Number number = scanner_.read_number();
            if (const auto* index = std::get_if<std::uint64_t>(&number)) return std::to_string(*index);
            scanner_.rewind(start);
        }
        if (scanner_.peek() == '[') refuse_code(start, "a key in brackets");
        const std::string_view word = scanner_.read_word();
        if (word.empty()) fail_unexpected(scanner_, "a key or '}'", pointer());
        if ((scanner_.peek() == ',' || scanner_.peek() == '}') && !names_.contains(word))
            refuse_code(start, fmt::format("'{}'", clip(word)));
        return std::string(word);
    }

    Json parse_list() {
        Json list = Json::array();
        while (!scanner_.accept(']')) {
            path_.push_back({nullptr, list.size()});
            note_place(scanner_.offset());
            list.push_back(parse_value());
            end_item(']');
        }
        return list;
    }

    void end_item(char closer) {
        if (!scanner_.accept(',') && scanner_.peek() != closer) {
            fail_unexpected(scanner_, fmt::format("',' or '{}'", closer), pointer());
        }
        path_.pop_back();
    }

    Json parse_number() {
        const std::size_t start = scanner_.offset();
        const bool is_negative = scanner_.accept('-');
        if (!is_negative) scanner_.accept('+');
        if (is_negative && at_name()) return parse_negated_name(start);
        const Scanner::Number number = is_negative ? negated(parse_magnitude()) : parse_magnitude();
        const auto* real = std::get_if<double>(&number);
        if (real != nullptr && !std::isfinite(*real)) return endless(*real, start);
        return std::visit([](auto value) { return Json(value); }, number);
    }

    Json parse_negated_name(std::size_t start) {
        const Json value = parse_name();
        if (draft_ != nullptr) return leave_gap();
        if (!value.is_number()) refuse_code(start, "the negative of what is no finite number");
        const Scanner::Number number = value.is_number_unsigned()
                                           ? Scanner::Number(value.get<std::uint64_t>())
                                           : Scanner::Number(value.get<double>());
        return std::visit([](auto negative) { return Json(negative); }, negated(number));
    }

    Scanner::Number parse_magnitude() {
        if (scanner_.at_number()) return scanner_.read_number();
        if (scanner_.accept_word("Infinity")) return HUGE_VAL;
        if (scanner_.accept_word("NaN")) return std::nan("");
        const std::size_t start = scanner_.offset();
        const std::string_view word = scanner_.read_word();
        // A word that the file ends in is more likely a cut-off `true` than a variable.
        if (word.empty() || (scanner_.at_end() && depth_ > 0))
            fail_unexpected(scanner_, "a value", pointer());
        refuse_code(start, fmt::format("'{}'", clip(word)));
    }

    // JSON has no Infinity. Under these two keys three-nebula reads null as the same thing.
    Json endless(double number, std::size_t start) {
        // Whether a constant may be Infinity depends on where it is used.
        if (draft_ != nullptr && path_.empty()) return leave_gap();
        const std::string* key = path_.empty() ? nullptr : path_.back().key;
        if (number > 0 && key != nullptr && (*key == "life" || *key == "totalEmitTimes")) return nullptr;
        const std::string_view name = std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
        refuse(start, diagnose(codes::kNonFiniteNumber, fmt::format("{} cannot be written in JSON", name),
                               "use a finite number; only life and totalEmitTimes may be endless, with a "
                               "positive Infinity"));
    }

    void note_place(std::size_t offset) {
        if (wanted_ == nullptr) return;
        if (const auto place = wanted_->find(pointer()); place != wanted_->end()) place->second = offset;
    }

    std::string pointer() const {
        std::string text;
        for (const Step& step : path_) {
            text += step.key != nullptr ? child_pointer("", *step.key) : child_pointer("", step.index);
        }
        return text;
    }

    [[noreturn]] void refuse(std::size_t offset, Diagnostic diagnostic) const {
        diagnostic.pointer = pointer();
        scanner_.fail_at(offset, std::move(diagnostic));
    }

    [[noreturn]] void refuse_code(std::size_t offset, std::string_view what) const {
        refuse(offset,
               diagnose(codes::kComputedValue, fmt::format("{} is a computed value, not a literal", what),
                        std::string(kNeverRun)));
    }

    Scanner& scanner_;
    const Limits& limits_;
    Offsets* wanted_;
    const ModuleNames& names_;
    Draft* draft_;  // null when names are replaced
    std::vector<Step> path_;
    std::uint64_t depth_ = 0;
    std::uint64_t names_deep_ = 0;
    std::uint64_t values_ = 0;
};

// Skips from an opening bracket to its partner.
void skip_brackets(Scanner& scanner) {
    constexpr auto npos = std::string_view::npos;
    std::size_t depth = 0;
    do {
        if (scanner.at_end()) fail_unexpected(scanner, "a closing bracket");
        if (scanner.at_string()) {
            scanner.read_string();
        } else if (scanner.accept('=')) {
            scanner.accept('>');
        } else {
            depth += std::string_view("{[(<").find(scanner.peek()) != npos ? 1 : 0;
            depth -= std::string_view("}])>").find(scanner.peek()) != npos ? 1 : 0;
            scanner.skip_character();
        }
    } while (depth > 0);
}

}  // namespace

Json parse_literal(Scanner& scanner, const Limits& limits, Offsets* wanted) {
    return parse_literal(scanner, limits, wanted, {});
}

Json parse_literal(Scanner& scanner, const Limits& limits, Offsets* wanted, const ModuleNames& names) {
    return LiteralParser(scanner, limits, wanted, names).parse();
}

Json draft_literal(Scanner& scanner, const Limits& limits, Offsets* wanted, const ModuleNames& names,
                   Draft& draft) {
    return LiteralParser(scanner, limits, wanted, names, &draft).parse();
}

void skip_type_assertions(Scanner& scanner) {
    if (!is_letter(scanner.peek())) return;
    while (scanner.accept_word("as") || scanner.accept_word("satisfies")) skip_type(scanner);
}

void skip_type(Scanner& scanner) {
    scanner.accept('|');
    do {
        while (scanner.accept_word("typeof") || scanner.accept_word("keyof") ||
               scanner.accept_word("readonly")) {
        }
        if (scanner.at_string()) {
            scanner.read_string();
        } else if (scanner.at_number()) {
            scanner.read_number();
        } else if (scanner.peek() == '{' || scanner.peek() == '[' || scanner.peek() == '(') {
            skip_brackets(scanner);
        } else if (scanner.read_word().empty()) {
            fail_unexpected(scanner, "a type");
        }
        while (scanner.peek() == '<' || scanner.peek() == '[') skip_brackets(scanner);
    } while (scanner.accept('.') || scanner.accept('|') || scanner.accept('&'));
}

void fail_unexpected(Scanner& scanner, std::string_view expected, std::string pointer) {
    const std::string found = scanner.describe_next();
    if (std::string_view("+-*/%.(?|&!").find(scanner.peek()) != std::string_view::npos) {
        scanner.fail_at(scanner.offset(),
                        diagnose(codes::kComputedValue, found + " makes this a computed value",
                                 std::string(kNeverRun), std::move(pointer)));
    }
    scanner.fail_at(
        scanner.offset(),
        diagnose(codes::kSyntax, fmt::format("expected {}, found {}", expected, found),
                 scanner.at_end() ? "the file may have been cut off; get it again" : "", std::move(pointer)));
}

}  // namespace nebula

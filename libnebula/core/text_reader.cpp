#include "libnebula/core/text_reader.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/literal_parser.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr auto npos = std::string_view::npos;

// Reads the statements of a data module: imports, types, constants and one export.
// Any other statement could change the value when it runs, so it is refused.
class ModuleReader {
public:
    ModuleReader(Scanner& scanner, const Limits& limits, Offsets* wanted)
        : scanner_(scanner), limits_(limits), wanted_(wanted) {}

    Json read() {
        while (!scanner_.at_end()) read_statement();
        if (!export_) {
            scanner_.fail_at(0, diagnose(codes::kNotAnEffect, "this module exports nothing",
                                         "put `export default` before the effect"));
        }
        const auto constant = constants_.find(export_->name);
        if (constant == constants_.end())
            refuse_code(export_->offset, fmt::format("'{}'", clip(export_->name)));
        if (wanted_ != nullptr) *wanted_ = std::move(constant->second.offsets);
        return std::move(constant->second.value);
    }

private:
    struct Constant {
        Json value;
        Offsets offsets;
    };
    struct Export {
        std::string_view name;  // empty for a literal that is exported directly
        std::size_t offset;
    };

    void read_statement() {
        const std::size_t start = scanner_.offset();
        if (scanner_.accept(';') || read_declaration(std::nullopt)) return;
        if (scanner_.at_string()) {
            scanner_.read_string();  // 'use strict'
        } else if (scanner_.accept_word("import")) {
            while (!scanner_.at_string() && !scanner_.at_end()) scanner_.skip_character();
            if (!scanner_.at_end()) scanner_.read_string();
        } else if (scanner_.accept_word("export")) {
            read_export(start);
        } else if (accept_common_js_export()) {
            read_exported_value(start);
        } else {
            scanner_.rewind(start);
            if (scanner_.peek_word().empty()) fail_unexpected(scanner_, "the end of the statement");
            refuse_code(start, "the statement at " + scanner_.describe_next());
        }
    }

    bool read_declaration(std::optional<std::size_t> exported_at) {
        if (scanner_.accept_word("const") || scanner_.accept_word("let") || scanner_.accept_word("var")) {
            const std::string_view name = scanner_.read_word();
            if (name.empty()) refuse_code(scanner_.offset(), "a destructured constant");
            if (exported_at) set_export(name, *exported_at);
            if (scanner_.accept(':')) skip_type(scanner_);
            if (!scanner_.accept('=')) fail_unexpected(scanner_, "'='");
            read_constant(name);
        } else if (scanner_.accept_word("type")) {
            if (scanner_.peek() != '{') skip_type(scanner_);
            scanner_.accept('=');
            skip_type(scanner_);
        } else if (scanner_.accept_word("interface")) {
            while (scanner_.peek() != '{' && !scanner_.at_end()) scanner_.skip_character();
            skip_type(scanner_);
        } else {
            return false;
        }
        return true;
    }

    void read_export(std::size_t start) {
        if (scanner_.accept_word("default") || scanner_.accept('=')) {
            read_exported_value(start);
        } else if (scanner_.accept('{')) {
            while (!scanner_.accept('}')) {
                const std::string_view name = scanner_.read_word();
                if (name.empty()) fail_unexpected(scanner_, "a name");
                set_export(name, start);
                if (scanner_.accept_word("as")) scanner_.read_word();
                scanner_.accept(',');
            }
        } else if (!read_declaration(start)) {
            refuse_code(start, "this export");
        }
    }

    // module.exports =, module.exports.name = and exports.name =
    bool accept_common_js_export() {
        if (scanner_.accept_word("module") && !scanner_.accept('.')) return false;
        if (!scanner_.accept_word("exports")) return false;
        if (scanner_.accept('.')) scanner_.read_word();
        return scanner_.accept('=');
    }

    void read_exported_value(std::size_t start) {
        const std::string_view name = scanner_.peek_word();
        if (name.empty() || !constants_.contains(name)) {
            set_export({}, start);
            read_constant({});
            return;
        }
        set_export(scanner_.read_word(), start);
        skip_type_assertions(scanner_);
    }

    void read_constant(std::string_view name) {
        Constant& constant = constants_[name];
        if (wanted_ != nullptr) constant.offsets = *wanted_;
        constant.value = parse_literal(scanner_, limits_, wanted_ != nullptr ? &constant.offsets : nullptr);
    }

    // One constant may be exported both by name and as the default.
    void set_export(std::string_view name, std::size_t offset) {
        if (export_ && (name.empty() || name != export_->name)) {
            scanner_.fail_at(offset, diagnose(codes::kSeveralExports,
                                              "this is a second export, so it is unclear which is the effect",
                                              "keep one export in each file"));
        }
        export_ = Export{name, offset};
    }

    [[noreturn]] void refuse_code(std::size_t offset, const std::string& what) const {
        scanner_.fail_at(offset, diagnose(codes::kComputedValue, what + " is code, not a literal",
                                          "keep only the effect in this file; Nebula never runs a module"));
    }

    Scanner& scanner_;
    const Limits& limits_;
    Offsets* wanted_;
    std::map<std::string_view, Constant> constants_;
    std::optional<Export> export_;
};

bool starts_module(Scanner& scanner) {
    const std::size_t start = scanner.offset();
    const bool has_directive = scanner.at_string() && scanner.read_string() == "use strict";
    const std::string_view word = scanner.peek_word();
    scanner.rewind(start);
    constexpr std::array<std::string_view, 11> kOpeners = {"import",    "export",   "const",   "let",
                                                           "var",       "module",   "exports", "type",
                                                           "interface", "function", "class"};
    return has_directive || std::find(kOpeners.begin(), kOpeners.end(), word) != kOpeners.end();
}

void check_start(Scanner& scanner) {
    if (scanner.at_end()) scanner.fail_at(0, diagnose(codes::kNotAnEffect, "the file is empty"));
    if (scanner.peek() == '{' || scanner.peek() == '[') return;
    scanner.fail_at(
        scanner.offset(),
        diagnose(codes::kNotAnEffect,
                 "this is not JSON, a data module or a bundle: it starts with " + scanner.describe_next()));
}

Json read_any_form(const SourceText& source, const Limits& limits, TextForm& form, Offsets* wanted) {
    Scanner scanner(source);
    if (starts_module(scanner)) {
        form = TextForm::module;
        return ModuleReader(scanner, limits, wanted).read();
    }
    check_start(scanner);
    Json value = parse_literal(scanner, limits, wanted);
    scanner.accept(';');
    if (!scanner.at_end()) fail_unexpected(scanner, "the end of the file");
    form = scanner.saw_comment() ? TextForm::json_with_comments : TextForm::json;
    return value;
}

std::string_view parent_pointer(std::string_view pointer) {
    const std::size_t slash = pointer.rfind('/');
    return pointer.substr(0, slash == npos ? 0 : slash);
}

}  // namespace

Json read_text(const SourceText& source, const Limits& limits, TextForm* form) {
    TextForm unused{};
    return read_any_form(source, limits, form != nullptr ? *form : unused, nullptr);
}

void place_diagnostics(const SourceText& source, const Limits& limits, Diagnostics& diagnostics) {
    Offsets offsets;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.line != 0 || diagnostic.pointer.empty()) continue;
        offsets.emplace("", npos);
        for (std::string_view at = diagnostic.pointer; !at.empty(); at = parent_pointer(at))
            offsets.emplace(at, npos);
    }
    if (offsets.empty()) return;
    TextForm unused{};
    read_any_form(source, limits, unused, &offsets);

    std::multimap<std::size_t, Diagnostic*> by_offset;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.line != 0 || diagnostic.pointer.empty()) continue;
        std::string_view at = diagnostic.pointer;
        while (offsets.find(at)->second == npos) at = parent_pointer(at);
        by_offset.emplace(offsets.find(at)->second, &diagnostic);
    }
    PlaceFinder finder(source.text());
    for (const auto& [offset, diagnostic] : by_offset) finder.place(*diagnostic, offset);
}

}  // namespace nebula

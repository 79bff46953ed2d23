#include "libnebula/core/module_reader.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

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
        if (!constant->second.draft.is_final) return expand(constant->second);
        if (wanted_ != nullptr) *wanted_ = std::move(constant->second.offsets);
        return std::move(constant->second.value);
    }

private:
    struct Constant {
        Json value;
        Offsets offsets;
        std::size_t start = 0;
        Draft draft;
    };
    struct Export {
        std::string_view name;  // empty for a literal that is exported directly
        std::size_t offset;
    };

    Json expand(const Constant& constant) {
        if (constant.draft.weight > limits_.document_bytes) {
            scanner_.fail_at(constant.start,
                             limit_exceeded(contracts::kDocumentBytesLimit, limits_,
                                            "with its constants written out, this is too large"));
        }
        scanner_.rewind(constant.start);
        return parse_literal(scanner_, limits_, wanted_, names_);
    }

    void read_statement() {
        const std::size_t start = scanner_.offset();
        if (scanner_.accept(';') || read_declaration(std::nullopt)) return;
        if (scanner_.at_string()) {
            scanner_.read_string();  // 'use strict'
        } else if (scanner_.accept_word("import")) {
            read_import();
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

    // Only `import name from 'image'` gives a name. Any other import is passed over.
    void read_import() {
        const std::size_t start = scanner_.offset();
        const std::string_view name = scanner_.read_word();
        const bool is_default = !name.empty() && scanner_.accept_word("from");
        while (!scanner_.at_string() && !scanner_.at_end()) scanner_.skip_character();
        const std::optional<NamedLiteral> path = read_media_path();
        if (is_default && path) add_name(name, *path, start);
    }

    std::optional<NamedLiteral> read_media_path() {
        const std::size_t start = scanner_.offset();
        if (!scanner_.at_string() || !is_media_import(scanner_.read_string())) return std::nullopt;
        return NamedLiteral{start, scanner_.offset() - start, true};
    }

    // require('image'), which is CommonJS's import. Reads nothing when something else comes next.
    std::optional<NamedLiteral> accept_require() {
        const std::size_t start = scanner_.offset();
        if (scanner_.accept_word("require") && scanner_.accept('(')) {
            const std::optional<NamedLiteral> path = read_media_path();
            if (path && scanner_.accept(')')) return path;
        }
        scanner_.rewind(start);
        return std::nullopt;
    }

    void add_name(std::string_view name, const NamedLiteral& literal, std::size_t offset) {
        if (names_.emplace(name, literal).second) return;
        scanner_.fail_at(offset, diagnose(codes::kSyntax, fmt::format("'{}' is declared twice", clip(name))));
    }

    // Another variable may be exported, but only a const may be named in a value.
    void read_variable(bool is_const, std::optional<std::size_t> exported_at) {
        const std::size_t start = scanner_.offset();
        const std::string_view name = scanner_.read_word();
        if (name.empty()) refuse_code(start, "a destructured constant");
        if (scanner_.accept(':')) skip_type(scanner_);
        if (!scanner_.accept('=')) fail_unexpected(scanner_, "'='");
        std::optional<NamedLiteral> literal = accept_require();
        // An exported text or number cannot be the effect, so it leaves no doubt about which is.
        const bool is_scalar = literal || scanner_.at_string() || scanner_.at_number();
        if (exported_at && !is_scalar) set_export(name, *exported_at);
        if (!literal) literal = read_constant(name);
        if (is_const) add_name(name, *literal, start);
    }

    bool read_declaration(std::optional<std::size_t> exported_at) {
        const bool is_const = scanner_.accept_word("const");
        if (is_const || scanner_.accept_word("let") || scanner_.accept_word("var")) {
            do {
                read_variable(is_const, exported_at);
            } while (scanner_.accept(','));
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

    NamedLiteral read_constant(std::string_view name) {
        Constant& constant = constants_[name] = {.start = scanner_.offset()};
        if (wanted_ != nullptr) constant.offsets = *wanted_;
        constant.value = draft_literal(scanner_, limits_, wanted_ != nullptr ? &constant.offsets : nullptr,
                                       names_, constant.draft);
        return {constant.start, constant.draft.weight};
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
    ModuleNames names_;
    std::optional<Export> export_;
};

}  // namespace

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

Json read_module(Scanner& scanner, const Limits& limits, Offsets* wanted) {
    return ModuleReader(scanner, limits, wanted).read();
}

bool is_media_import(std::string_view path) {
    const std::size_t query = std::min(path.find('?'), path.size());
    // That gives the file's content.
    if (path.substr(query) == "?raw") return false;
    const std::string name = to_lower(path.substr(0, query));
    const auto is_of_type = [&](const contracts::MediaType& type) {
        return name.ends_with("." + std::string(type.extension));
    };
    return name.ends_with(".jpeg") ||
           std::any_of(contracts::kMediaTypes.begin(), contracts::kMediaTypes.end(), is_of_type);
}

}  // namespace nebula

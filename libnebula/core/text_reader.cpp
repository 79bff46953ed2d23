#include "libnebula/core/text_reader.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/core/git_leftovers.hpp"
#include "libnebula/core/literal_parser.hpp"
#include "libnebula/core/module_reader.hpp"

namespace nebula {
namespace {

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
        return read_module(scanner, limits, wanted);
    }
    check_start(scanner);
    Json value = parse_literal(scanner, limits, wanted);
    scanner.accept(';');
    if (!scanner.at_end()) fail_unexpected(scanner, "the end of the file");
    form = scanner.saw_comment() ? TextForm::json_with_comments : TextForm::json;
    return value;
}

// Git leaves these in a file, and they explain whatever the reader has tripped on.
void refuse_git_leftovers(const SourceText& source) {
    refuse_lfs_pointer(source.text(), codes::kNotAnEffect, "the file");
    const std::size_t at = source.text().find("<<<<<<< ");
    if (at == std::string_view::npos || (at > 0 && source.text()[at - 1] != '\n')) return;
    Scanner(source).fail_at(at, diagnose(codes::kSyntax, "this is a merge conflict", kConflictFix));
}

std::string_view parent_pointer(std::string_view pointer) {
    const std::size_t slash = pointer.rfind('/');
    return pointer.substr(0, slash == std::string_view::npos ? 0 : slash);
}

}  // namespace

Json read_text(const SourceText& source, const Limits& limits, TextForm* form) {
    TextForm unused{};
    try {
        return read_any_form(source, limits, form != nullptr ? *form : unused, nullptr);
    } catch (const Error&) {
        refuse_git_leftovers(source);
        throw;
    }
}

void place_diagnostics(const SourceText& source, const Limits& limits, Diagnostics& diagnostics) {
    Offsets offsets;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.line != 0 || diagnostic.pointer.empty()) continue;
        offsets.emplace("", std::string_view::npos);
        for (std::string_view at = diagnostic.pointer; !at.empty(); at = parent_pointer(at))
            offsets.emplace(at, std::string_view::npos);
    }
    if (offsets.empty()) return;
    TextForm unused{};
    read_any_form(source, limits, unused, &offsets);

    std::multimap<std::size_t, Diagnostic*> by_offset;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.line != 0 || diagnostic.pointer.empty()) continue;
        std::string_view at = diagnostic.pointer;
        while (offsets.find(at)->second == std::string_view::npos) at = parent_pointer(at);
        by_offset.emplace(offsets.find(at)->second, &diagnostic);
    }
    PlaceFinder finder(source.text());
    for (const auto& [offset, diagnostic] : by_offset) finder.place(*diagnostic, offset);
}

}  // namespace nebula

#pragma once

#include <string_view>

#include "libnebula/core/file_content.hpp"
#include "nebula/diagnostic.hpp"

namespace nebula {

// A file's text as UTF-8 with no byte order mark, whether it was saved as UTF-8 or UTF-16.
// The parser checks that the UTF-8 is well formed, where it matters.
class SourceText {
public:
    explicit SourceText(FileContent content);

    std::string_view text() const { return text_; }
    void release(std::string_view part) const { content_.release(part); }

private:
    FileContent content_;
    std::string_view text_;
};

// Turns byte offsets into lines and columns. Given rising offsets, it reads the text once in all.
class PlaceFinder {
public:
    explicit PlaceFinder(std::string_view text) : text_(text) {}

    // Fills in the diagnostic's line, column and excerpt.
    void place(Diagnostic& diagnostic, std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t line_start_ = 0;
    std::size_t line_ = 1;
    std::size_t column_ = 1;
};

}  // namespace nebula

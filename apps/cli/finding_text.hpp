// A finding as a person reads it, in a terminal or in a bundler's overlay.
#pragma once

#include <string>
#include <string_view>

namespace nebula::cli {

struct Repeated;

struct TextStyle {
    bool has_colour = false;
    bool lists_all = false;  // every place of a repeated finding, and not just the first few
};

// Its place and message, then its line of source, its pointer and its fix.
std::string describe(std::string_view file, const Repeated& repeated, const TextStyle& style = {});

// Well-formed UTF-8, in which U+FFFD stands for each control character.
std::string without_controls(std::string_view text);

// Text from an input, with nothing left in it that a terminal would act on or a reader would miss.
std::string printable(std::string_view text);

}  // namespace nebula::cli

#pragma once

#include <map>
#include <string>

#include "libnebula/core/source_text.hpp"
#include "libnebula/document/effect_tree.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// Leads from a pointer into the migrated effect to its place in the text as it was saved.
class SourceMap {
public:
    SourceMap(SourceText source, const Limits& limits, Wrapping wrapping = Wrapping::none)
        : source_(std::move(source)), limits_(limits), wrapping_(wrapping) {}

    const SourceText& source() const { return source_; }

    // For values that reading added to the effect: the pointer of each, and that of the value it came from.
    void set_origins(std::map<std::string, std::string> origins) { origins_ = std::move(origins); }

    // Gives each diagnostic its pointer, line, column and excerpt in the saved text. One that already has a
    // line is left alone, so placing twice does no harm.
    Diagnostics place(Diagnostics diagnostics) const;
    // The other way: where a pointer into the saved text leads in the effect.
    std::string pointer_in_effect(const std::string& saved) const;

private:
    std::string saved_pointer(const std::string& pointer) const;

    SourceText source_;
    Limits limits_;
    Wrapping wrapping_;
    std::map<std::string, std::string> origins_;
};

}  // namespace nebula

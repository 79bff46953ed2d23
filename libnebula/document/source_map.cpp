#include "libnebula/document/source_map.hpp"

#include "libnebula/core/text_reader.hpp"
#include "libnebula/document/lempo_file.hpp"

namespace nebula {

Diagnostics SourceMap::place(Diagnostics diagnostics) const {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.pointer.empty() || diagnostic.line != 0) continue;
        diagnostic.pointer = saved_pointer(diagnostic.pointer);
        // The one emitter of a Lempo document is the whole file.
        if (diagnostic.pointer.empty()) PlaceFinder(source_.text()).place(diagnostic, 0);
    }
    place_diagnostics(source_, limits_, diagnostics);
    return diagnostics;
}

std::string SourceMap::pointer_in_effect(const std::string& saved) const {
    if (is_lempo_file(wrapping_)) return wrap_lempo_pointer(saved, wrapping_ == Wrapping::lempo_list);
    const std::string wrapper = child_pointer("", kEditorKey);
    return wrapping_ == Wrapping::editor && saved.starts_with(wrapper + "/") ? saved.substr(wrapper.size())
                                                                             : saved;
}

std::string SourceMap::saved_pointer(const std::string& pointer) const {
    const auto added = origins_.find(pointer);
    const std::string& origin = added != origins_.end() ? added->second : pointer;
    if (is_lempo_file(wrapping_)) return unwrap_lempo_pointer(origin, wrapping_ == Wrapping::lempo_list);
    return wrapping_ == Wrapping::editor ? child_pointer("", kEditorKey) + origin : origin;
}

}  // namespace nebula

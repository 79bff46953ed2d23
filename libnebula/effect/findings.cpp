#include "libnebula/effect/findings.hpp"

#include <algorithm>

namespace nebula {
namespace {

bool is_within(std::string_view inner, std::string_view outer) {
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

// The emitter that a pointer leads into, and none of its children.
std::string_view emitter_of(std::string_view pointer) {
    const std::size_t child = pointer.rfind("/children/");
    const std::size_t index =
        child != std::string_view::npos ? child + 10 : std::string_view("/emitters/").size();
    return pointer.substr(0, pointer.find('/', index));
}

}  // namespace

bool is_explained(const Diagnostics& found, std::string_view pointer, std::initializer_list<Code> causes) {
    return std::any_of(found.begin(), found.end(), [&](const Diagnostic& known) {
        const bool is_cause = std::any_of(causes.begin(), causes.end(),
                                          [&](const Code& code) { return code.name == known.code; });
        return is_cause && (pointer.empty() || is_within(pointer, emitter_of(known.pointer)));
    });
}

}  // namespace nebula

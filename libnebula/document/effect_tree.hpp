#pragma once

#include <memory>
#include <string_view>

#include "libnebula/core/json.hpp"

namespace nebula {

// How the saved value holds its effect.
enum class Wrapping {
    none,
    editor,  // under kEditorKey, beside the editor's own state
    lempo_document,
    lempo_list,
};

inline constexpr std::string_view kEditorKey = "particleSystemState";

Wrapping wrapping_of(const Json& saved);

constexpr bool is_lempo_file(Wrapping wrapping) {
    return wrapping == Wrapping::lempo_document || wrapping == Wrapping::lempo_list;
}

// The parsed JSON of a document. Copies share it until one of them is edited.
class EffectTree {
public:
    EffectTree() = default;

    // A Lempo file becomes an effect with one emitter for each of its documents.
    EffectTree(Json saved, Wrapping wrapping);

    Wrapping wrapping() const { return wrapping_; }

    // Everything that was saved, with the editor's wrapper if there was one. For a Lempo file, the effect.
    const Json& root() const { return *root_; }
    const Json& effect() const;
    Json& edit_effect();

    // A Lempo file in its own form. Throws when it is not valid.
    Json lempo_file() const;

private:
    std::shared_ptr<Json> root_;
    Wrapping wrapping_ = Wrapping::none;
};

}  // namespace nebula

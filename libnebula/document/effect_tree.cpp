#include "libnebula/document/effect_tree.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/core/errors.hpp"
#include "libnebula/document/lempo_document.hpp"
#include "libnebula/document/lempo_file.hpp"

namespace nebula {

Wrapping wrapping_of(const Json& saved) {
    const Json* wrapped = find_member(&saved, kEditorKey);
    if (wrapped != nullptr && !wrapped->is_null()) return Wrapping::editor;
    if (!looks_like_lempo(saved)) return Wrapping::none;
    return saved.is_array() ? Wrapping::lempo_list : Wrapping::lempo_document;
}

EffectTree::EffectTree(Json saved, Wrapping wrapping)
    : root_(std::make_shared<Json>(std::move(saved))), wrapping_(wrapping) {
    if (is_lempo_file(wrapping)) *root_ = wrap_lempo(std::move(*root_));
}

const Json& EffectTree::effect() const {
    return wrapping_ == Wrapping::editor ? *find_member(root_.get(), kEditorKey) : *root_;
}

Json& EffectTree::edit_effect() {
    if (root_.use_count() > 1) root_ = std::make_shared<Json>(*root_);
    return wrapping_ == Wrapping::editor ? *find_member(root_.get(), kEditorKey) : *root_;
}

Json EffectTree::lempo_file() const {
    const Json& emitters = effect().at("emitters");
    Diagnostics faults;
    for (std::size_t i = 0; i < emitters.size(); ++i)
        append(faults, validate_lempo(emitters[i].at("effect"), child_pointer("/emitters", i) + "/effect"));
    if (!faults.empty()) throw Error(std::move(faults));
    return unwrap_lempo(effect(), wrapping_ == Wrapping::lempo_list);
}

}  // namespace nebula

#include "nebula/document.hpp"

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/document/document_state.hpp"

namespace nebula {

Document document_of(DocumentState state) {
    return Document(std::make_shared<const DocumentState>(std::move(state)));
}

const DocumentState& state_of(const Document& document) {
    return *document.state_;
}

DocumentState take_state(Document&& document) {
    const Document spent = std::move(document);
    return state_of(spent);
}

std::string Document::json() const {
    return write_json(state_->effect(), kCompactJson);
}

const AssetUses& Document::assets() const {
    return state_->assets();
}

Document with_credits(const Document& document, const Credits& credits) {
    DocumentState state = state_of(document);
    state.add_credits(credits);
    return document_of(std::move(state));
}

const Credits& Document::credits() const {
    return state_->credits();
}

const SavedForm& Document::saved() const {
    return state_->saved();
}

const Diagnostics& Document::warnings() const {
    return state_->warnings();
}

const Diagnostics& Document::healing() const {
    return state_->healing();
}

const Limits& Document::limits() const {
    return state_->limits();
}

}  // namespace nebula

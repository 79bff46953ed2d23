#include "libnebula/core/errors.hpp"
#include "libnebula/document/document_state.hpp"

namespace nebula {

Document document_of(DocumentState state) {
    return Document(std::make_shared<DocumentState>(std::move(state)));
}

DocumentState& state_of(const Document& document) {
    return *document.state_;
}

const Diagnostics& Document::warnings() const {
    return state_->warnings();
}

Document read_document(std::string text, const AssetResolver& assets, const DocumentOptions& options) {
    check_limit(contracts::kDocumentBytesLimit, options.limits, text.size(), "the effect");
    return document_of(DocumentState(SourceText(FileContent(std::move(text))), assets, options));
}

}  // namespace nebula

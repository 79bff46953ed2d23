#pragma once

#include <memory>
#include <string>

#include "nebula/diagnostic.hpp"
#include "nebula/limits.hpp"
#include "nebula/resolver.hpp"

namespace nebula {

class DocumentState;
class RemoteResolver;

struct DocumentOptions {
    Limits limits;
    // How much an asset that cannot be had matters. After a warning it stays as it was written.
    Severity missing_asset = Severity::error;
    // Assets are still looked up, but none becomes a ref.
    bool keep_assets_as_written = false;
    // Is asked for what cannot be had locally. With none, nothing is fetched.
    std::shared_ptr<const RemoteResolver> remote;
};

// An effect at the current version, with its assets in hand. Copies share it.
class Document {
public:
    const Diagnostics& warnings() const;

private:
    explicit Document(std::shared_ptr<DocumentState> state) : state_(std::move(state)) {}
    friend Document document_of(DocumentState state);
    friend DocumentState& state_of(const Document& document);

    std::shared_ptr<DocumentState> state_;
};

// `text` is an effect in any form and at any version. Throws Error when it is none.
Document read_document(std::string text, const AssetResolver& assets, const DocumentOptions& options = {});

}  // namespace nebula

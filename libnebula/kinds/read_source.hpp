#pragma once

#include "libnebula/document/document_state.hpp"

namespace nebula {

// A document of any of the built-in kinds. Throws as read_document() does.
DocumentState read_source(const SourceText& source, const AssetResolver& assets,
                          const DocumentOptions& options);
// The same for the effect in a bundle, which has no files to name.
DocumentState read_bundled_source(const SourceText& source, const AssetResolver& assets,
                                  const DocumentOptions& options);

// Has each emitter's kind prepare it, as reading does.
Preparation prepare_emitters(Json& effect, const AssetResolver* files);

}  // namespace nebula

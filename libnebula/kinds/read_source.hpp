#pragma once

#include "libnebula/document/document_state.hpp"

namespace nebula {

// A document of any of the built-in kinds. Throws as read_document() does.
DocumentState read_source(const SourceText& source, const AssetResolver& assets,
                          const DocumentOptions& options);

}  // namespace nebula

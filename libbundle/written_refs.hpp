// What becomes of an effect's refs when it is written: text, such as a URL, or files beside it.
#pragma once

#include <functional>
#include <string>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/document/document_state.hpp"
#include "nebula/export.hpp"

namespace nebula {

// Stands `text_for` in for each ref whose asset is in hand. It is good for as long as the document lives.
// Throws when such a ref has other keys.
JsonSubstitute refs_as_text(const DocumentState& document, std::function<std::string(const Asset&)> text_for);

struct Embedding {
    JsonSubstitute data_uris;
    Diagnostics warnings;
};

// Throws when the result would be past the document's limits.
Embedding plan_embedding(const DocumentState& document);

// The other way for a ref to be resolved: a file named assets/<hash>.
std::vector<ExportedFile> asset_files(const DocumentState& document);

}  // namespace nebula

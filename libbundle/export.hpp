// The three modes in which an effect leaves Nebula. Each drops the editor's wrapper, whose header names
// folders on the author's machine.
#pragma once

#include <filesystem>
#include <optional>

#include "libnebula/core/output_files.hpp"
#include "libnebula/document/document_state.hpp"
#include "nebula/bundle.hpp"

namespace nebula {

void export_bundle(const DocumentState& document, const std::filesystem::path& file, OutputFiles& output);

// With a base URL, the document's refs become plain URLs.
void export_refs(DocumentState& document, const std::filesystem::path& folder,
                 const std::optional<std::string>& base_url, OutputFiles& output);

// The document's refs become data URIs. Returns a warning when they are large.
Diagnostics export_embedded(DocumentState& document, const std::filesystem::path& file, OutputFiles& output);

// Writes the bundle's files as they are.
void unpack_bundle(const BundleResolver& bundle, const std::filesystem::path& folder, OutputFiles& output);

// The URL of a file or folder below the one that is served at `base_url`.
std::string url_below(std::string base_url, const std::filesystem::path& relative);

// The steps that migrating shares with the modes.
Diagnostics embed_assets(DocumentState& document);
void add_asset_files(const DocumentState& document, const std::filesystem::path& folder, OutputFiles& output);

}  // namespace nebula

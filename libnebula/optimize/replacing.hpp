#pragma once

#include <map>

#include "nebula/document.hpp"
#include "nebula/target.hpp"

namespace nebula::optimizing {

using Replacements = std::map<AssetRef, Asset>;

// The same effect with other textures, in which sprites and frames keep their sizes. One that has changed its
// size must be a mipmap that every emitter allows, or this throws proof-mismatch.
Document with_textures(const Document& source, const Replacements& replacements, const Target& target);

}  // namespace nebula::optimizing

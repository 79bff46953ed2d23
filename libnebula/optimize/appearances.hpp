// Where in its runs an effect shows each texture.
#pragma once

#include "libnebula/optimize/judge.hpp"
#include "libnebula/optimize/texels.hpp"

namespace nebula::optimizing {

// The shots in which a texture is most likely to show a loss.
struct Appearances {
    Shot first;  // it is then often alone
    Shot largest;
};

// A texture counts only where the picture would differ without it. One that never does has no entry, and no
// picture can prove anything about it. `subject` is `effect`, drawn with `originals`.
std::map<AssetRef, Appearances> find_appearances(const Effect& effect, const Subject& subject,
                                                 const Viewing& viewing, const TexelsByAsset& originals);

}  // namespace nebula::optimizing

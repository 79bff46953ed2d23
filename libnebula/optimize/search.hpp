// Chooses files for the textures of effects that share them.
#pragma once

#include "libnebula/optimize/audition.hpp"
#include "libnebula/optimize/candidates.hpp"

namespace nebula::optimizing {

struct SearchedTexture {
    Candidates candidates;
    std::vector<Audition*> users;
    std::optional<Candidate> chosen{};
};

using SearchedTextures = std::map<AssetRef, SearchedTexture>;

// Leaves each texture with a choice, and each audition with a result that has passed. `settled` has the files
// of the other textures, and `originals` the pixels of all. `on_chosen` is called once for each texture.
void search(SearchedTextures& textures, std::span<Audition* const> auditions, const Replacements& settled,
            const TexelsByAsset& originals, const std::function<void()>& on_chosen, Threads& threads);

}  // namespace nebula::optimizing

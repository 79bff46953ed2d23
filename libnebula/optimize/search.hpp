// Chooses files for the textures of effects that share them.
#pragma once

#include "libnebula/optimize/candidates.hpp"
#include "libnebula/optimize/tester.hpp"

namespace nebula::optimizing {

struct SearchedTexture {
    Candidates candidates;
    std::vector<Tester*> users;
    std::optional<Candidate> chosen{};
};

using SearchedTextures = std::map<AssetRef, SearchedTexture>;

// Leaves each texture with a choice, and each tester with a result that has passed. `settled` has the files
// of the other textures, and `originals` the pixels of all. `on_chosen` is called once for each texture.
void search(SearchedTextures& textures, std::span<Tester* const> testers, const Replacements& settled,
            const TexelsByAsset& originals, const std::function<void()>& on_chosen, Threads& threads);

}  // namespace nebula::optimizing

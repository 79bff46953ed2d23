#include "libnebula/optimize/search.hpp"

#include <algorithm>

namespace nebula::optimizing {
namespace {

std::size_t source_size(const SearchedTexture* texture) {
    return texture->candidates.source().bytes().size();
}

class Search {
public:
    Search(SearchedTextures& textures, const Replacements& settled, const TexelsByAsset& originals,
           Threads& threads)
        : textures_(textures), settled_(settled), originals_(originals), threads_(threads) {}

    // The textures of these effects, the smallest first.
    std::vector<SearchedTexture*> textures_of(std::span<Tester* const> testers) const {
        std::vector<SearchedTexture*> found;
        for (const Tester* tester : testers) {
            for (const auto& [ref, use] : tester->source().assets()) {
                const auto texture = textures_.find(ref);
                if (texture != textures_.end() &&
                    std::count(found.begin(), found.end(), &texture->second) == 0)
                    found.push_back(&texture->second);
            }
        }
        std::stable_sort(found.begin(), found.end(),
                         [](const auto* a, const auto* b) { return source_size(a) < source_size(b); });
        return found;
    }

    // The errors of an effect's textures add up. First each gets a part of the allowed error, in proportion
    // to its bytes. Then each is searched again with the whole allowance, since textures that show in
    // different frames need not divide it.
    void choose(const std::vector<SearchedTexture*>& open, const std::function<void()>& on_chosen) {
        for (SearchedTexture* texture : open) texture->chosen.reset();
        std::vector<SearchedTexture*> given_part;
        for (SearchedTexture* texture : open) {
            const auto has_part_share = [&](Tester* user) { return share_for(*texture, user) < 1; };
            if (std::any_of(texture->users.begin(), texture->users.end(), has_part_share))
                given_part.push_back(texture);
            texture->chosen = smallest(*texture);
            on_chosen();
        }
        for (auto texture = given_part.rbegin(); texture != given_part.rend(); ++texture) {
            const Candidate again = smallest(**texture);
            if (again.size() < (*texture)->chosen.value().size()) (*texture)->chosen = again;
        }
    }

    std::vector<Tester*> find_failing(std::span<Tester* const> testers) {
        std::vector<Tester*> failing(testers.size());
        threads_.for_each(testers.size(), [&](std::size_t i) {
            if (!testers[i]->passes_with(replacements_for(*testers[i]), threads_)) failing[i] = testers[i];
        });
        std::erase(failing, nullptr);
        return failing;
    }

private:
    double share_for(const SearchedTexture& texture, Tester* user) const {
        std::size_t all = 0, spent = 0;
        for (const SearchedTexture* other : textures_of({&user, 1})) {
            all += source_size(other);
            if (other == &texture || other->chosen) spent += source_size(other);
        }
        return static_cast<double>(spent) / static_cast<double>(all);
    }

    TexelsByAsset texels_for(const Tester& tester) const {
        TexelsByAsset texels;
        for (const auto& [ref, use] : tester.source().assets()) {
            if (originals_.contains(ref)) texels[ref] = originals_.at(ref);
            if (const Candidate* chosen = choice_for(ref)) texels[ref] = chosen->texels;
        }
        return texels;
    }

    Replacements replacements_for(const Tester& tester) const {
        Replacements replacements;
        for (const auto& [ref, use] : tester.source().assets()) {
            if (settled_.contains(ref)) replacements.emplace(ref, settled_.at(ref));
            if (const Candidate* chosen = choice_for(ref)) replacements.emplace(ref, chosen->file.asset);
        }
        return replacements;
    }

    const Candidate* choice_for(const AssetRef& ref) const {
        const auto texture = textures_.find(ref);
        if (texture == textures_.end()) return nullptr;
        const std::optional<Candidate>& chosen = texture->second.chosen;
        return chosen ? &*chosen : nullptr;
    }

    Candidate smallest(SearchedTexture& texture) {
        const std::vector<Tester*>& users = texture.users;
        if (std::any_of(users.begin(), users.end(), std::mem_fn(&Tester::has_given_up)))
            return texture.candidates.lossless();
        const auto suits_all = [&](const SharedTexels& candidate) {
            return std::all_of(users.begin(), users.end(), [&](Tester* user) {
                TexelsByAsset texels = texels_for(*user);
                texels[texture.candidates.source().ref()] = candidate;
                return user->accepts(texels, share_for(texture, user));
            });
        };
        return texture.candidates.smallest(suits_all, threads_);
    }

    SearchedTextures& textures_;
    const Replacements& settled_;
    const TexelsByAsset& originals_;
    Threads& threads_;
};

}  // namespace

void search(SearchedTextures& textures, std::span<Tester* const> testers, const Replacements& settled,
            const TexelsByAsset& originals, const std::function<void()>& on_chosen, Threads& threads) {
    Search state(textures, settled, originals, threads);
    state.choose(state.textures_of(testers), on_chosen);
    for (auto failing = state.find_failing(testers); !failing.empty(); failing = state.find_failing(testers))
        state.choose(state.textures_of(failing), [] {});
}

}  // namespace nebula::optimizing

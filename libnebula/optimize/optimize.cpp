#include "nebula/optimize.hpp"

#include <map>
#include <mutex>
#include <numeric>

#include "libnebula/core/usage.hpp"
#include "libnebula/optimize/family.hpp"
#include "libnebula/optimize/judge.hpp"

namespace nebula {
namespace {

using optimizing::Member;

// Sorts effects into families. Each is known by one of its members.
class Kinship {
public:
    explicit Kinship(std::span<const OptimizeInput> inputs) : relative_(inputs.size()) {
        std::iota(relative_.begin(), relative_.end(), 0);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            for (const AssetRef& image : optimizing::images_in(inputs[i].document))
                relative_[family_of(i)] = family_of(first_user_.try_emplace(image, i).first->second);
        }
    }

    std::size_t family_of(std::size_t effect) const {
        while (relative_[effect] != effect) effect = relative_[effect];
        return effect;
    }

    std::size_t distinct_images() const { return first_user_.size(); }

private:
    std::vector<std::size_t> relative_;
    std::map<AssetRef, std::size_t> first_user_;
};

void check_options(std::span<const OptimizeInput> inputs, const OptimizeOptions& options) {
    require(options.formats.png || options.formats.webp, "at least one format must be allowed");
    for (const OptimizeInput& input : inputs) {
        if (input.quality == kLossless) continue;
        check_range("quality", input.quality, 20, 80);
        optimizing::check_viewing(input.viewing, input.document.limits());
    }
}

}  // namespace

std::vector<Optimized> optimize(std::span<const OptimizeInput> inputs, const OptimizeOptions& options) {
    check_options(inputs, options);
    const Kinship kinship(inputs);
    std::vector<Optimized> results(inputs.size());
    std::vector<std::vector<Member>> families(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        results[i].quality = inputs[i].quality;
        families[kinship.family_of(i)].push_back({inputs[i], results[i]});
    }

    std::mutex mutex;
    std::size_t done = 0;
    const auto advance = [&](std::size_t count) {
        const std::lock_guard lock(mutex);
        done += count;
        if (options.progress) options.progress(done, kinship.distinct_images() + inputs.size());
    };
    advance(0);
    Threads threads(options.threads);
    threads.for_each(families.size(), [&](std::size_t i) {
        if (families[i].empty()) return;
        optimizing::optimize_family(
            families[i], options.formats, [&] { advance(1); }, threads);
        advance(families[i].size());
    });
    return results;
}

}  // namespace nebula

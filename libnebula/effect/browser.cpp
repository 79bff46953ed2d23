#include "libnebula/effect/browser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

// The first release with a trait is one of three-nebula or one of three.js.
struct TraitRow {
    Trait trait;
    std::string_view three_nebula;
    int three;
    std::string_view before;  // what earlier releases do
};

constexpr TraitRow kTraitRows[] = {
    {Trait::has_gpu_renderer, "6.0.0", 0, "there is no GPURenderer"},
    {Trait::damps_by_time, "10.0.1", 0, "damping is the same in a step of any length"},
    {Trait::turns_sprites, "11.0.0", 0, "sprites do not turn with their particles"},
    {Trait::follows_velocity, "11.0.0", 0, "Rotate with no x, or with \"same\", does nothing"},
    {Trait::keeps_file_order, "11.1.1", 0, "emitters and initializers with a texture come after the rest"},
    {Trait::places_spheres, "13.1.0", 0, "a sphere's x is its y and z too"},
    {Trait::subtracts_premultiplied, "", 137, "premultiplied SubtractiveBlending draws black"},
    {Trait::encodes_output, "", 152, "colours are not encoded to sRGB, so they are darker and deeper"},
    {Trait::needs_premultiplied_blends, "", 178,
     "MultiplyBlending and SubtractiveBlending need no premultipliedAlpha, and ignore alpha"},
};

const TraitRow& row_of(Trait trait) {
    return *std::find_if(std::begin(kTraitRows), std::end(kTraitRows),
                         [&](const TraitRow& row) { return row.trait == trait; });
}

// What the contracts give a "since", and only one of the two has.
void add_newer_types(const Browser& one, const Browser& other, std::vector<std::string>& sentences) {
    const auto differs = [&](std::string_view since) { return one.knows(since) != other.knows(since); };
    for (const contracts::Field& field : contracts::kEmitter.fields) {
        if (differs(field.since))
            sentences.push_back(
                fmt::format("before three-nebula {}, \"{}\" is ignored", field.since, field.name));
    }
    using Types = std::span<const contracts::Type* const>;
    std::map<std::string_view, std::vector<std::string>> names_by_release;
    for (const Types types :
         {Types(contracts::kInitializers), Types(contracts::kBehaviours), Types(contracts::kZones)}) {
        for (const contracts::Type* type : types) {
            if (differs(type->since)) names_by_release[type->since].emplace_back(type->name);
        }
    }
    for (const auto& [release, names] : names_by_release)
        sentences.push_back(
            fmt::format("before three-nebula {}, loading throws on {}", release, join(names, ", ")));
}

}  // namespace

Browser Browser::with(const Target& target) const {
    Browser browser = *this;
    if (target.three_nebula) {
        const auto release = parse_release(*target.three_nebula);
        if (!release) {
            fail(codes::kUsage,
                 fmt::format("the target \"{}\" is no release of three-nebula", clip(*target.three_nebula)),
                 "name one such as 10.0.3");
        }
        browser.three_nebula_ = *release;
    }
    browser.three_ = target.three.value_or(three_);
    if (browser.three_ <= 0) {
        fail(codes::kUsage, fmt::format("the target {} is no release of three.js", browser.three_),
             "name one such as 150, for r150");
    }
    return browser;
}

bool Browser::has(Trait trait) const {
    const TraitRow& row = row_of(trait);
    return knows(row.three_nebula) && three_ >= row.three;
}

bool Browser::knows(std::string_view since) const {
    return since.empty() || !(three_nebula_ < parse_release(since).value_or(three_nebula_));
}

std::string Browser::three_nebula() const {
    return fmt::format("{}.{}.{}", three_nebula_[0], three_nebula_[1], three_nebula_[2]);
}

std::string first_release_with(Trait trait) {
    const TraitRow& row = row_of(trait);
    return row.three > 0 ? fmt::format("r{}", row.three) : std::string(row.three_nebula);
}

std::vector<std::string> differences(const Browser& one, const Browser& other) {
    std::vector<std::string> sentences;
    for (const TraitRow& row : kTraitRows) {
        if (one.has(row.trait) == other.has(row.trait)) continue;
        sentences.push_back(fmt::format("before {} {}, {}", row.three > 0 ? "three.js" : "three-nebula",
                                        first_release_with(row.trait), row.before));
    }
    add_newer_types(one, other, sentences);
    return sentences;
}

}  // namespace nebula

// What each release of three-nebula and of three.js does. An effect is read for one Browser, and the readers
// settle every difference, so that stepping and drawing test no version.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "nebula/target.hpp"

namespace nebula {

// What the newest releases do, and some older one does not. Types and fields that a release lacks are not
// here: the contracts give those a "since".
enum class Trait : std::uint8_t {
    // Of three-nebula.
    has_gpu_renderer,
    damps_by_time,
    turns_sprites,
    follows_velocity,
    keeps_file_order,
    places_spheres,
    // Of three.js.
    subtracts_premultiplied,
    encodes_output,
    needs_premultiplied_blends,
};

class Browser {
public:
    // The newest that Nebula knows.
    Browser() = default;
    // Throws usage for a target that names no release.
    explicit Browser(const Target& target) : Browser(Browser().with(target)) {}

    // This one, but for the releases that the target names.
    Browser with(const Target& target) const;

    bool has(Trait trait) const;
    // Whether its three-nebula has what came with the release `since`. Empty text stands for the first.
    bool knows(std::string_view since) const;
    // Such as "10.0.3".
    std::string three_nebula() const;
    int three() const { return three_; }

    bool operator==(const Browser&) const = default;
    bool operator<(const Browser& other) const {
        return std::tie(three_nebula_, three_) < std::tie(other.three_nebula_, other.three_);
    }

private:
    std::array<unsigned, 3> three_nebula_{13, 3, 0};
    int three_ = 185;
};

// "11.0.0" for a trait of three-nebula, and "r152" for one of three.js.
std::string first_release_with(Trait trait);

// A sentence for each trait that only one of the two has, whether or not an effect meets it.
std::vector<std::string> differences(const Browser& one, const Browser& other);

}  // namespace nebula

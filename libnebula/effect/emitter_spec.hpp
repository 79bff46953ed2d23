#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libnebula/effect/sound.hpp"
#include "libnebula/effect/strip.hpp"

namespace nebula {

// What is drawn for each particle. With no texture that is a white square.
struct SpriteSpec {
    std::optional<AssetRef> texture;
    std::string pointer;  // of the texture, or of where it would stand
    Material material;
    // Whether a particle's own alpha and colour take the place of the material's.
    bool has_alpha = true;
    bool has_colour = true;
};

// What can be told of an emitter without running it. Times are in seconds, and may be endless.
struct Forecast {
    bool has_births = false;     // by itself, and not only when another emitter spawns into it
    double emit_seconds = 0;     // for how long it goes on emitting, if nothing stops it
    double longest_gap = 0;      // between two emissions
    double lineage_seconds = 0;  // for how long after its birth a particle, or what comes of it, can be alive
    bool never_ends = false;     // true only when that is certain
    double last_change = 0;      // the latest time at which an emitter that goes on does something new
};

// What a message tells the user to look at, when a run goes wrong.
struct Advice {
    std::string count_pointer;   // what decides how many particles there are
    std::string motion_pointer;  // what moves the emitter itself
    std::string_view not_finite_fix = "look for a force or a drag that is far too strong";
};

// What emitters of every kind have in common. Each kind adds its own settings in a class derived from this.
struct EmitterSpec {
    std::size_t index = 0;  // among all the effect's emitters, with parents before their children
    std::size_t depth = 0;  // 0 at the top level
    std::string path;       // "0/children/1"; it seeds instances and names records
    std::string pointer;
    std::string id;
    std::string_view starts_on;  // what starts a child, in the effect's own word

    double capacity = kEndless;  // births past this many live particles are dropped
    bool is_flat = false;        // 2D, with y down
    // For particles that have a size but no scale: the radius that counts as a scale of 1.
    std::optional<double> full_radius;

    SpriteSpec sprite;
    bool draws_sprites = true;
    std::vector<StripSpec> strips;
    std::optional<Wake> wake;
    std::vector<SoundSpec> sounds;

    Forecast forecast;
    Advice advice;
};

}  // namespace nebula

// The parts of read_effect(). Each records what is wrong in `found`, and carries on.
#pragma once

#include "libnebula/effect/fields.hpp"

namespace nebula {

// Call this once the behaviours are read.
void read_initializers(const Fields& emitter, EmitterSpec& spec);

std::vector<Behaviour> read_behaviours(const Fields& emitter, std::string_view key);

// `owner` has the zoneType. The values of `arguments`, an object or a list, are the zone's arguments.
Zone read_zone(const Fields& owner, const Json* arguments, const std::string& arguments_pointer);

Material read_material(const Fields& fields, bool has_alpha_behaviour);

// For a blend mode of the emitters with a kind.
Material plain_material(std::string_view blend_mode);

// Call this last.
void read_renderers(const Fields& emitter, EmitterSpec& spec);

void read_lempo(const Fields& emitter, EmitterSpec& spec);

// Returns what it keeps but does not draw.
std::vector<std::string> read_lempo_trail(const Fields& trails, EmitterSpec& spec);

// Returns nothing for text, such as "red", that a Color behaviour cannot read and takes for black.
std::optional<Rgb> parse_browser_colour(std::string_view text);

Palette read_palette(const Fields& fields, std::string_view name);

}  // namespace nebula

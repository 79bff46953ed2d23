// How large each texture is drawn.
#pragma once

#include <map>

#include "libnebula/bake/timeline.hpp"
#include "nebula/viewing.hpp"

namespace nebula {

// The longer side in pixels, of each texture that is seen. For an atlas it is that of the whole, at the scale
// of its frames.
using ScreenSizes = std::map<AssetRef, double>;

SystemOptions system_for(const Viewing& viewing, const Limits& limits, std::int64_t seed);

// Throws nothing-visible when it must frame the effect, and there is nothing to frame.
Camera camera_for(const Subject& subject, const Viewing& viewing);

// In one frame.
ScreenSizes screen_sizes(const DrawItems& items, const View& view, const Textures& textures);

// The largest in a run. Throws as camera_for() does.
ScreenSizes screen_sizes(const Subject& subject, const Viewing& viewing);

}  // namespace nebula

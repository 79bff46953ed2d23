#include <algorithm>
#include <utility>

#include "libnebula/draw/view_checks.hpp"
#include "libnebula/raster/rasterizer.hpp"
#include "libnebula/runtime/system_state.hpp"

namespace nebula {

struct DrawListState {
    Effect effect;  // it owns the scene, and all that the items point to
    const Scene& scene;
    Limits limits;
    DrawItems items;
};

const DrawListState& state_of(const DrawList& list) {
    return *list.state_;
}

std::size_t DrawList::sprite_count() const {
    return state_->items.sprites.size();
}

std::size_t DrawList::point_count() const {
    return state_->items.points.size();
}

std::size_t DrawList::strip_count() const {
    return state_->items.strips.size();
}

DrawList draw(const System& system) {
    const SystemState& state = state_of(system);
    if (!state.look)
        fail(codes::kUsage, "this system keeps nothing for drawing",
             "make it from an Effect, or set is_drawable");
    return state_of(state.effect.document()).placing_errors([&] {
        DrawListState list{state.effect, scene_of(state.effect, *state.look), state.options.limits};
        list.scene.paint(state.simulation, list.items);
        list.items.tint(state.tint);
        return DrawList(std::make_shared<const DrawListState>(std::move(list)));
    });
}

Image rasterize(const DrawList& list, const Camera& camera, Size size, const RasterOptions& options) {
    const DrawListState& state = state_of(list);
    check_view(camera, size, options.supersample);
    check_background(options.background);
    check_limit(contracts::kTextureSizeLimit, state.limits, std::max(size.width, size.height),
                "a side of the picture");
    Threads threads(options.threads);
    return rasterize(state.items, state.scene.lens(camera, size),
                     {size, options.background, options.supersample}, threads);
}

}  // namespace nebula

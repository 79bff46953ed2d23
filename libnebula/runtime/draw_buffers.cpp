#include "libnebula/core/usage.hpp"
#include "libnebula/draw/buffers/call_planner.hpp"
#include "libnebula/runtime/effect_state.hpp"
#include "libnebula/runtime/system_state.hpp"
#include "nebula/buffers.hpp"

namespace nebula {
namespace {

const Scene& placed_scene(const Effect& effect) {
    return *state_of(effect.document()).placing_errors([&] { return &scene_without_pixels(effect); });
}

}  // namespace

std::vector<const TextureSource*> texture_sources(const Effect& effect) {
    std::vector<const TextureSource*> sources;
    for (const auto& [name, texture] : placed_scene(effect).textures().by_name())
        sources.push_back(&texture->source());
    return sources;
}

std::vector<EmitterName> emitter_names(const Effect& effect) {
    std::vector<EmitterName> names;
    for (const auto& emitter : state_of(effect).spec.emitters) names.push_back({emitter->path, emitter->id});
    return names;
}

struct DrawBuffers::State {
    PieceWriter writer;
    CallPlanner planner;
    bool is_target_opaque = true;
};

DrawBuffers::DrawBuffers() : state_(std::make_unique<State>()) {}
DrawBuffers::DrawBuffers(DrawBuffers&& other) noexcept = default;
DrawBuffers& DrawBuffers::operator=(DrawBuffers&& other) noexcept = default;
DrawBuffers::~DrawBuffers() = default;

void DrawBuffers::begin(const Camera& camera, bool is_target_opaque) {
    state_->writer.begin(camera);
    state_->is_target_opaque = is_target_opaque;
}

void DrawBuffers::add(const System& system, const Staging& staging) {
    const SystemState& run = state_of(system);
    require(run.look == Look::sprite, "only a system that is drawable with Look::sprite can be added");
    const Scene& scene = placed_scene(run.effect);
    DrawItems& items = state_->writer.begin_system(staging, run.tint, scene.is_flat());
    for (const Node& node : run.simulation.nodes()) {
        const std::size_t index = node.spec.index;
        const bool is_hidden = index < staging.is_hidden.size() && staging.is_hidden[index] != 0;
        if (!is_hidden) scene.paint(run.simulation, node, items);
    }
    state_->writer.finish_system();
}

void DrawBuffers::finish() {
    state_->planner.plan(state_->writer, state_->is_target_opaque);
}

std::span<const DrawRecord> DrawBuffers::records() const {
    return state_->planner.records();
}

std::span<const DrawCall> DrawBuffers::calls() const {
    return state_->planner.calls();
}

}  // namespace nebula

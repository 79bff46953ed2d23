#include "libnebula/kinds/classic/point_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "libnebula/kinds/classic/tree.hpp"

namespace nebula::classic {
namespace {

// The buffer is meant for 10,000, but its stride is given in bytes where floats are counted.
constexpr double kSlots = 2500;

// The table of tiles ends here, and later textures read its last row.
constexpr std::size_t kLastTile = 255;

// The browser brings its atlas up to date after each top-level emitter, and after all that deaths started.
// So two emitters whose first births are in one step and one pass join it together. Null is the last pass.
const ClassicEmitter* pass_of(const ClassicEmitter& spec) {
    if (spec.parent == nullptr) return &spec;
    return spec.trigger == Trigger::death ? nullptr : pass_of(*spec.parent);
}

void add_points(const Simulation& simulation, const Node& node, const Atlas& atlas, const Tile& tile,
                DrawItems& items) {
    for_each_particle(simulation, node, [&](const Batch& batch, std::size_t i) {
        const Vec3 position = batch.vector(Channel::x, i);
        const double size = batch[Channel::scale][i] * batch[Channel::radius][i];
        const double slot = batch[kSpriteObject][i];
        if (slot >= kSlots || !can_be_placed(position, size, batch[Channel::rz][i])) return;
        items.points.push_back({.position = position,
                                .size = std::max(size, 0.0),
                                .rotation = static_cast<float>(batch[Channel::rz][i]),
                                .colour = usable(batch.vector(Channel::r, i)),
                                .opacity = usable(batch[Channel::alpha][i]),
                                .atlas = &atlas.texture(),
                                .tile = &tile,
                                .order = {slot, slot, items.size()}});
    });
}

}  // namespace

void PointPainter::add(const ClassicEmitter& spec, Scene& scene) {
    const SpriteSpec& sprite = spec.sprite;
    if (spec.sprite_source == SpriteSource::initializer && !sprite.texture) {
        fail(codes::kBodyNotDrawable, "this initializer has no image, so the browser's GPURenderer throws",
             "give it a \"texture\"", sprite.pointer);
    }
    textures_[&spec] =
        sprite.texture ? &scene.textures().image(sprite.texture, kPointMaterial, sprite.pointer) : nullptr;
    const auto warn = [&](std::string_view problem, const char* fix) {
        Diagnostic warning = diagnose(codes::kNothingVisible,
                                      fmt::format("emitter {} {}", spec.path, problem), fix, spec.pointer);
        warning.severity = Severity::warning;
        scene.warn(std::move(warning));
    };
    if (!sprite.has_colour) {
        warn("has no Color, so GPURenderer draws it black, which adds no light", "add a Color behaviour");
    } else if (!sprite.texture) {
        warn("has no texture, so GPURenderer draws it with another emitter's, or not at all",
             "add a Texture initializer");
    }
}

void PointPainter::paint(const Simulation& simulation, DrawItems& items) const {
    const SpritePools& pools = Tree::of(simulation, *textures_.begin()->first).sprite_pools();
    std::vector<Atlas::Entry> entries;
    std::map<const EmitterSpec*, std::size_t> tile_of;
    std::pair<std::uint64_t, const ClassicEmitter*> last_update;
    for (const FirstBirth& birth : pools.first_births()) {
        const auto found = textures_.find(birth.spec);
        if (found == textures_.end()) continue;
        tile_of[birth.spec] = found->second != nullptr ? std::min(entries.size(), kLastTile) : 0;
        if (found->second == nullptr) continue;
        const std::pair update(birth.step, pass_of(*birth.spec));
        if (std::exchange(last_update, update) == update) entries.back().is_drawn_at_once = false;
        entries.push_back({found->second, true});
    }
    if (entries.empty()) return;
    const Atlas& atlas = atlas_of(entries);
    for (const Node& node : simulation.nodes()) {
        if (const auto tile = tile_of.find(&node.spec); tile != tile_of.end())
            add_points(simulation, node, atlas, atlas.tiles()[tile->second], items);
    }
}

const Atlas& PointPainter::atlas_of(const std::vector<Atlas::Entry>& entries) const {
    const std::lock_guard lock(mutex_);
    return atlases_.try_emplace(entries, entries, limits_).first->second;
}

}  // namespace nebula::classic

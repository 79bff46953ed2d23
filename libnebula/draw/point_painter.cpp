#include "libnebula/draw/point_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

// The buffer is meant for 10,000, but its stride is given in bytes where floats are counted.
constexpr double kSlots = 2500;
// The table of tiles ends here, and later textures read its last row.
constexpr std::size_t kLastTile = 255;

constexpr Material kPointMaterial{.blend = kAdditiveBlend, .writes_depth = false};

// The browser brings its atlas up to date after each top-level emitter, and after all that deaths started.
// So two emitters whose first births are in one step and one pass join it together.
std::map<const EmitterSpec*, const Node*> passes_of(const Simulation& simulation) {
    std::map<const EmitterSpec*, const Node*> passes;
    for (const Node& node : simulation.nodes()) {
        const Node* pass = passes.try_emplace(&node.spec, &node).first->second;
        for (const Node* child : node.children)
            passes[&child->spec] = child->spec.trigger == Trigger::death ? nullptr : pass;
    }
    return passes;
}

void add_points(const Node& node, const Atlas& atlas, const Tile& tile, DrawList& list) {
    for_each_particle(node, [&](const Batch& batch, std::size_t i) {
        const Vec3 position = batch.vector(Channel::x, i);
        const double size = batch[Channel::scale][i] * batch[Channel::radius][i];
        const double slot = batch[Channel::sprite][i];
        if (slot >= kSlots || !can_be_placed(position, size, batch[Channel::rz][i])) return;
        list.push_back({.position = position,
                        .side = std::max(size, 0.0),
                        .rotation = static_cast<float>(batch[Channel::rz][i]),
                        .colour = usable(batch.vector(Channel::r, i)),
                        .opacity = usable(batch[Channel::alpha][i]),
                        .material = &kPointMaterial,
                        .texture = &atlas.texture(),
                        .object_order = slot,
                        .material_order = slot,
                        .tile = &tile});
    });
}

}  // namespace

void PointPainter::load(const EmitterSpec& spec, Textures& textures, Diagnostics& warnings) {
    const SpriteSpec& sprite = spec.sprite;
    if (sprite.source == SpriteSpec::Source::initializer && !sprite.texture) {
        fail(codes::kBodyNotDrawable, "this initializer has no image, so the browser's GPURenderer throws",
             "give it a \"texture\"", sprite.pointer);
    }
    textures_[&spec] =
        sprite.texture ? &textures.image(sprite.texture, kPointMaterial, sprite.pointer) : nullptr;
    const auto warn = [&](std::string_view problem, const char* fix) {
        warnings.push_back(diagnose(codes::kNothingVisible, fmt::format("emitter {} {}", spec.path, problem),
                                    fix, spec.pointer));
        warnings.back().severity = Severity::warning;
    };
    if (!sprite.has_colour) {
        warn("has no Color, so GPURenderer draws it black, which adds no light", "add a Color behaviour");
    } else if (!sprite.texture) {
        warn("has no texture, so GPURenderer draws it with another emitter's, or not at all",
             "add a Texture initializer");
    }
}

void PointPainter::paint(const Simulation& simulation, std::span<const FirstBirth> births,
                         DrawList& list) const {
    std::vector<Atlas::Entry> entries;
    std::map<const EmitterSpec*, std::size_t> tile_of;
    const auto passes = passes_of(simulation);
    std::pair<std::uint64_t, const Node*> last_update;
    for (const FirstBirth& birth : births) {
        const auto found = textures_.find(birth.spec);
        if (found == textures_.end()) continue;
        tile_of[birth.spec] = found->second != nullptr ? std::min(entries.size(), kLastTile) : 0;
        if (found->second == nullptr) continue;
        const std::pair update(birth.step, passes.at(birth.spec));
        if (std::exchange(last_update, update) == update) entries.back().is_drawn_at_once = false;
        entries.push_back({found->second, true});
    }
    if (entries.empty()) return;
    const Atlas& atlas = atlas_of(entries);
    for (const Node& node : simulation.nodes()) {
        if (const auto tile = tile_of.find(&node.spec); tile != tile_of.end())
            add_points(node, atlas, atlas.tiles()[tile->second], list);
    }
}

const Atlas& PointPainter::atlas_of(const std::vector<Atlas::Entry>& entries) const {
    const std::lock_guard lock(mutex_);
    return atlases_.try_emplace(entries, entries, limits_).first->second;
}

}  // namespace nebula

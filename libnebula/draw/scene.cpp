#include "libnebula/draw/scene.hpp"

#include <algorithm>

#include "libnebula/draw/strip_painter.hpp"
#include "libnebula/effect/strip.hpp"

namespace nebula {

Scene::Scene(const EffectSpec& effect, const AssetUses& assets, const Limits& limits, Look look)
    : textures_(assets, limits),
      is_flat_(!effect.emitters.empty() &&
               std::all_of(effect.emitters.begin(), effect.emitters.end(),
                           [](const EmitterSpec& spec) { return spec.is_flat; })) {
    if (look == Look::gpu) points_.emplace(limits);
    for (const EmitterSpec& spec : effect.emitters) load(spec);
}

void Scene::load(const EmitterSpec& spec) {
    const double down = is_flat_ ? 1 : -1;
    std::vector<Painter>& painters = painters_.emplace_back();
    for (std::size_t i = 0; i < spec.strips.size(); ++i) {
        painters.push_back(strip_painter(spec, i, down, textures_));
        const Material& material = spec.strips[i]->material;
        is_additive_ &= material.blending == Material::Blending::on && material.blend.only_adds_light();
    }
    if (spec.draws_sprites && points_ && !spec.has_kind()) {
        points_->load(spec, textures_, warnings_);
    } else if (spec.draws_sprites) {
        const Material& material = spec.sprite.material;
        Painter painter = spec.modules ? modules_painter(spec, down, textures_)
                          : spec.lempo ? lempo_painter(spec, down, textures_)
                                       : stock_painter(spec, textures_);
        if (material.is_visible) painters.push_back(std::move(painter));
        has_fixed_sizes_ |= !material.shrinks_with_distance;
        is_additive_ &= !material.is_visible || material.blend.only_adds_light();
    }
    for (const EmitterSpec& child : spec.children) load(child);
}

void Scene::add_sprites(const Simulation& simulation, DrawList& sprites, const Node* only) const {
    sprites.reserve(sprites.size() + simulation.counts().particles);
    for (std::size_t i = 0; i < painters_.size(); ++i) {
        const Node& node = simulation.nodes()[i];
        if (only != nullptr && only != &node) continue;
        for (const Painter& paint : painters_[i])
            paint(node, static_cast<double>(i) - static_cast<double>(painters_.size()), sprites);
    }
}

Camera Scene::lens(Camera camera, Size picture) const {
    camera.is_y_down = is_flat_;
    if (is_flat_ && !camera.ortho_height) camera.ortho_height = picture.height;
    return camera;
}

}  // namespace nebula

#include "libnebula/render/scene.hpp"

#include <algorithm>

namespace nebula {

Scene::Scene(const Effect& effect, const AssetUses& assets, const Limits& limits)
    : textures_(assets, limits),
      is_flat_(!effect.emitters.empty() &&
               std::all_of(effect.emitters.begin(), effect.emitters.end(),
                           [](const EmitterSpec& spec) { return spec.is_flat; })) {
    for (const EmitterSpec& spec : effect.emitters) load(spec);
}

void Scene::load(const EmitterSpec& spec) {
    const double down = is_flat_ ? 1 : -1;
    painters_.push_back(spec.modules ? modules_painter(spec, down, textures_)
                        : spec.lempo ? lempo_painter(spec, down, textures_)
                                     : stock_painter(spec, textures_));
    const Material& material = spec.sprite.material;
    has_fixed_sizes_ |= !material.shrinks_with_distance;
    is_additive_ &= !material.is_visible || material.blend.only_adds_light();
    for (const EmitterSpec& child : spec.children) load(child);
}

void Scene::add_sprites(const Simulation& simulation, DrawList& sprites) const {
    sprites.reserve(sprites.size() + simulation.counts().particles);
    for (std::size_t i = 0; i < painters_.size(); ++i) {
        const Node& node = simulation.nodes()[i];
        if (node.spec.sprite.material.is_visible)
            painters_[i](node, static_cast<double>(i) - static_cast<double>(painters_.size()), sprites);
    }
}

Camera Scene::lens(Camera camera, Size picture) const {
    camera.is_y_down = is_flat_;
    if (is_flat_ && !camera.ortho_height) camera.ortho_height = picture.height;
    return camera;
}

}  // namespace nebula

#include "libnebula/draw/scene.hpp"

#include <utility>

#include "libnebula/draw/strip_painter.hpp"

namespace nebula {

Scene::Scene(Textures textures, Look look, bool is_flat)
    : textures_(std::move(textures)), look_(look), is_flat_(is_flat) {}

void Scene::add_emitter(const EmitterSpec& spec) {
    std::vector<Painter>& painters = painters_.emplace_back();
    for (std::size_t i = 0; i < spec.strips.size(); ++i) {
        painters.push_back(strip_painter(spec, i, down(), textures_));
        const Material& material = spec.strips[i].material;
        is_additive_ &= material.blending == Material::Blending::on && material.blend.only_adds_light();
    }
}

void Scene::add_sprite_painter(const EmitterSpec& spec, Painter painter) {
    const Material& material = spec.sprite.material;
    has_fixed_sizes_ |= !material.shrinks_with_distance;
    if (!material.is_visible) return;
    painters_[spec.index].push_back(std::move(painter));
    is_additive_ &= material.blend.only_adds_light();
}

void Scene::paint(const Simulation& simulation, DrawItems& items) const {
    items.sprites.reserve(items.sprites.size() + static_cast<std::size_t>(simulation.particles()));
    for (const Node& node : simulation.nodes()) paint(simulation, node, items);
    if (shared_painter_) shared_painter_->paint(simulation, items);
}

void Scene::paint(const Simulation& simulation, const Node& node, DrawItems& items) const {
    for (const Painter& painter : painters_[node.spec.index]) painter(simulation, node, items);
}

Camera Scene::lens(Camera camera, Size picture) const {
    camera.is_y_down = is_flat_;
    if (is_flat_ && !camera.ortho_height) camera.ortho_height = picture.height;
    return camera;
}

}  // namespace nebula

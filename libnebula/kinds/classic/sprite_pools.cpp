#include "libnebula/kinds/classic/sprite_pools.hpp"

#include <algorithm>

namespace nebula::classic {

void SpritePools::add(const ClassicEmitter& spec, Look look) {
    pool_of_.resize(spec.index + 1);
    if (look == Look::gpu || spec.sprite_source != SpriteSource::initializer) return;
    pool_of_[spec.index] = pools_.size();
    pools_.emplace_back();
}

double SpritePools::take(Pool& pool) {
    if (pool.returned.empty()) return objects_made_++;
    const double object = pool.returned.back();
    pool.returned.pop_back();
    return object;
}

void SpritePools::on_births(const Node& node, Emitter& emitter, std::size_t first, std::uint64_t step) {
    const std::size_t born = emitter.particles.size() - first;
    Pool& pool = pool_of(emitter);
    std::generate_n(emitter.particles.column(kSpriteObject) + first, born, [&] { return take(pool); });
    if (node.total_spawned == born)
        first_births_.push_back({static_cast<const ClassicEmitter*>(emitter.spec), step});
}

void SpritePools::on_step(const Emitter& emitter) {
    const SpriteSpec& sprite = emitter.spec->sprite;
    if (!sprite.has_alpha && !sprite.has_colour)
        pool_of(emitter).shared_rotation = emitter.particles.value(Channel::rz, 0);
}

void SpritePools::on_deaths(const Emitter& emitter, std::span<const std::uint32_t> dying) {
    std::vector<double>& returned = pool_of(emitter).returned;
    for (std::size_t i = dying.size(); i-- > 0;)
        returned.push_back(emitter.particles.value(kSpriteObject, dying[i]));
}

void SpritePools::on_kill(const Emitter& emitter) {
    std::vector<double>& returned = pool_of(emitter).returned;
    for (std::size_t i = emitter.particles.size(); i-- > 0;)
        returned.push_back(emitter.particles.value(kSpriteObject, i));
}

}  // namespace nebula::classic

#include "libnebula/optimize/texels.hpp"

#include "libnebula/draw/texture_decoder.hpp"
#include "libnebula/kinds/run.hpp"
#include "libnebula/runtime/effect_state.hpp"

namespace nebula::optimizing {

std::shared_ptr<const Texture> Texels::texture(TextureSource source) const {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Texture>& texture = textures_[source.name];
    if (texture) return texture;
    if (const std::optional<Region> frame = source.frame)
        source.frame = {frame->x / divisor_, frame->y / divisor_, frame->width / divisor_,
                        frame->height / divisor_};
    return texture = make_texture(image_, source);
}

std::unique_ptr<const Scene> scene_with(const Effect& effect, Look look, const TexelsByAsset& stand_ins) {
    const Document& document = effect.document();
    // A scene asks for its textures only while it is being made.
    auto decode =
        [&, own = TextureDecoder(document.assets(), document.limits())](const TextureSource& source) mutable {
            const auto stand_in = stand_ins.find(source.asset.value());
            return stand_in != stand_ins.end() ? stand_in->second->texture(source) : own(source);
        };
    return make_scene(state_of(effect).spec, Textures(document.assets(), document.limits(), decode), look);
}

}  // namespace nebula::optimizing

// Replaces each inline texture with a ref to the hash of its bytes.
// The places are written out here because the list in the contracts grows and this step must not.
#include "libnebula/core/data_uri.hpp"
#include "migrations/migration.hpp"

namespace nebula {
namespace {

void extract_texture(Json* holder, std::vector<Asset>& assets) {
    Json* texture = find_member(holder, "texture");
    if (texture == nullptr || !texture->is_string()) return;
    if (std::optional<Asset> asset = take_data_uri(texture->get_ref<std::string&>())) {
        *texture = ref_to_json(asset->ref());
        assets.push_back(std::move(*asset));
    }
}

void extract_from_emitters(Json* emitters, std::vector<Asset>& assets) {
    if (emitters == nullptr || !emitters->is_array()) return;
    for (Json& emitter : *emitters) {
        Json* initializers = find_member(&emitter, "initializers");
        if (initializers != nullptr && initializers->is_array()) {
            for (Json& item : *initializers) extract_texture(find_member(&item, "properties"), assets);
        }
        extract_texture(find_member(&emitter, "renderer"), assets);
        extract_from_emitters(find_member(&emitter, "children"), assets);
    }
}

}  // namespace

Migrated migrate_v2_to_v3(Json effect) {
    std::vector<Asset> assets;
    extract_from_emitters(find_member(&effect, "emitters"), assets);
    extract_texture(find_member(&effect, "renderer"), assets);
    set_member(effect, "version", 3);
    return {std::move(effect), std::move(assets)};
}

}  // namespace nebula

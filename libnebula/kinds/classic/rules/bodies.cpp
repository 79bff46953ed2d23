// What SpriteRenderer cannot draw, told without drawing.
#include <nlohmann/json.hpp>

#include <algorithm>

#include "libnebula/kinds/classic/rules/items.hpp"
#include "libnebula/kinds/classic/rules/rules.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;

// An emitter that lists its renderers may leave the sprites out.
bool draws_sprites(const Part& emitter) {
    const Json* renderers = emitter.member("renderers");
    if (renderers == nullptr || !renderers->is_array()) return true;
    const auto type_of = [](const Json& item) { return type_named(find_member(&item, "type"), kRenderers); };
    const auto is_sprite = [&](const Json& item) { return type_of(item) == &kSpriteRenderer; };
    const bool is_ours = renderers->empty() || std::any_of(renderers->begin(), renderers->end(), type_of);
    return !is_ours || std::any_of(renderers->begin(), renderers->end(), is_sprite);
}

}  // namespace

void check_body(const Part& emitter, Diagnostics& found) {
    const std::vector<Item> bodies = bodies_of(emitter);
    if (bodies.empty() || !draws_sprites(emitter)) return;
    // A Body with no body at all is refused as it is read.
    const Item& used = bodies.front();
    if (used.type != &kBody || used.has_texture() || !is_truthy(used.member("body"))) return;
    found.push_back(
        diagnose(codes::kBodyNotDrawable, "this body is no three.js object, so the browser's renderer throws",
                 "give the initializer a \"texture\", or remove it", used.pointer + "/properties"));
}

}  // namespace nebula::classic

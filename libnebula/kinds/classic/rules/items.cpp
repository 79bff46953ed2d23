#include "libnebula/kinds/classic/rules/items.hpp"

#include <nlohmann/json.hpp>

namespace nebula::classic {

using namespace contracts;

Json Item::value(std::string_view name) const {
    return member(name) != nullptr ? *member(name) : Json();
}

std::vector<Item> items_of(const Part& emitter, std::string_view list, std::span<const Type* const> types) {
    std::vector<Item> items;
    const Json* written = emitter.member(list);
    for (std::size_t i = 0; written != nullptr && written->is_array() && i < written->size(); ++i) {
        const Type* type = type_named(find_member(&(*written)[i], "type"), types);
        const Json* properties = find_member(&(*written)[i], "properties");
        if (type == nullptr || properties == nullptr || !properties->is_object()) continue;
        items.push_back({type, properties, child_pointer(child_pointer(emitter.pointer, list), i)});
    }
    return items;
}

bool Item::is_enabled() const {
    return member("isEnabled") == nullptr || is_truthy(member("isEnabled"));
}

std::vector<Item> bodies_of(const Part& emitter) {
    std::vector<Item> bodies = items_of(emitter, "initializers", kInitializers);
    std::erase_if(bodies, [](const Item& item) {
        const bool sets_body =
            item.has_texture() || item.type == &kBody || item.type == &kBodySprite || item.type == &kTexture;
        return !sets_body || !item.is_enabled();
    });
    return bodies;
}

}  // namespace nebula::classic

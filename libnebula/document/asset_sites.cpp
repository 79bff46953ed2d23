#include "libnebula/document/asset_sites.hpp"

#include <nlohmann/json.hpp>

#include "libnebula/contracts/generated/contracts.hpp"
#include "libnebula/document/emitter_kind.hpp"

namespace nebula {
namespace {

// Follows a path such as "initializers/*/properties/texture", where * is each item of a list, or at
// the end each key of an object.
void follow(const Json* value, std::string_view path, const std::string& pointer,
            std::vector<AssetSite>& sites) {
    if (value == nullptr) return;
    const std::size_t slash = path.find('/');
    const std::string_view step = path.substr(0, slash);
    if (path == "*") {
        for (auto item = value->begin(); value->is_object() && item != value->end(); ++item)
            sites.push_back({value, item.key(), pointer, false});
    } else if (slash == std::string_view::npos) {
        AssetSite site{value, std::string(step), pointer};
        if (find_member(value, step) != nullptr || find_member(value, site.sibling_key()) != nullptr) {
            sites.push_back(std::move(site));
        }
    } else if (step != "*") {
        follow(find_member(value, step), path.substr(slash + 1), child_pointer(pointer, step), sites);
    } else if (value->is_array()) {
        for (std::size_t i = 0; i < value->size(); ++i) {
            follow(&(*value)[i], path.substr(slash + 1), child_pointer(pointer, i), sites);
        }
    }
}

void search_scope(const Json* value, std::string_view scope, const std::string& pointer,
                  std::vector<AssetSite>& sites) {
    for (const contracts::AssetPlace& place : contracts::kAssetPlaces) {
        if (place.scope == scope) follow(value, place.path, pointer, sites);
    }
}

void search_emitters(const Json* emitters, const std::string& pointer, std::vector<AssetSite>& sites) {
    if (emitters == nullptr || !emitters->is_array()) return;
    for (std::size_t i = 0; i < emitters->size(); ++i) {
        const Json* emitter = &(*emitters)[i];
        const std::string at = child_pointer(pointer, i);
        search_scope(emitter, "emitter", at, sites);
        // "emitter" and "effect" are scopes too, and no kinds.
        if (const std::string_view kind = named_kind(*emitter); kind != "emitter" && kind != "effect")
            search_scope(emitter, kind, at, sites);
        search_emitters(find_member(emitter, "children"), at + "/children", sites);
    }
}

void visit_refs(const Json& value, std::string& pointer,
                const std::function<void(const Json&, const std::string&)>& visit) {
    if (ref_text(value) != nullptr) visit(value, pointer);
    if (!value.is_structured()) return;
    const std::size_t length = pointer.size();
    std::size_t index = 0;
    for (auto item = value.begin(); item != value.end(); ++item, ++index) {
        if (!item->is_structured()) continue;
        pointer += value.is_object() ? child_pointer("", item.key()) : child_pointer("", index);
        visit_refs(*item, pointer, visit);
        pointer.resize(length);
    }
}

}  // namespace

std::vector<AssetSite> find_asset_sites(const Json& effect) {
    std::vector<AssetSite> sites;
    search_emitters(find_member(&effect, "emitters"), "/emitters", sites);
    search_scope(&effect, "effect", "", sites);
    return sites;
}

const std::string* ref_text(const Json& value) {
    const Json* ref = find_member(&value, kRefKey);
    const auto* text = ref != nullptr ? ref->get_ptr<const std::string*>() : nullptr;
    return text != nullptr && text->starts_with(kRefScheme) ? text : nullptr;
}

std::optional<AssetRef> ref_in_name(std::string_view text) {
    const std::string_view path = text.substr(0, text.find_first_of("?#"));
    const std::string_view name = path.substr(path.find_last_of("/:") + 1);
    return AssetRef::from_hex(name.substr(0, name.find('.')));
}

void for_each_ref(const Json& value, const std::function<void(const Json&, const std::string&)>& visit) {
    std::string pointer;
    visit_refs(value, pointer, visit);
}

}  // namespace nebula

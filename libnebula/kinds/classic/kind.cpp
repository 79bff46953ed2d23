#include "libnebula/kinds/classic/kind.hpp"

#include <nlohmann/json.hpp>

#include <set>

#include "libnebula/kinds/classic/rules/rules.hpp"
#include "libnebula/kinds/classic/spec.hpp"

namespace nebula::classic {
namespace {

using namespace contracts;
using Role = Part::Role;

// The "properties" of an initializer or a behaviour. The result lasts until the next part is added.
Part* add_properties(const Part& item, const Type& type, Role role, PartLister& lister) {
    Part* properties = lister.add(item, "properties", type, role);
    if (properties == nullptr || &type == &kPosition) return properties;
    if (const Json* enabled = properties->member("isEnabled")) properties->is_enabled = is_truthy(enabled);
    return properties;
}

// `already_set` has what the emitter's earlier initializers set. They run later, and overwrite this one.
void list_initializer(const Part& item, std::set<std::string_view>& already_set, PartLister& lister) {
    const Type* type = type_named(item.member("type"), kInitializers);
    if (type == nullptr) return;
    if (is_truthy(find_member(item.member("properties"), "texture"))) type = &kTexture;
    Part* last = add_properties(item, *type, Role::initializer, lister);
    if (last == nullptr) return;
    if (type == &kTexture) {
        lister.add(Part(*last), "materialProperties", kMaterial);
        return;
    }
    const Type* zone = type == &kPosition ? type_named(last->member("zoneType"), kZones) : nullptr;
    if (zone != nullptr) last = lister.add(item, "properties", *zone, Role::zone);
    // Any of the three velocities replaces another.
    const std::string_view sets = type->name.ends_with("Velocity") ? "Velocity" : type->name;
    if (last->is_enabled) last->is_overwritten = !already_set.insert(sets).second;
}

void list_behaviour(const Part& item, PartLister& lister) {
    const Type* type = type_named(item.member("type"), kBehaviours);
    const Part* properties = type != nullptr ? add_properties(item, *type, Role::behaviour, lister) : nullptr;
    if (properties == nullptr || type != &kCrossZone) return;
    if (const Type* zone = type_named(properties->member("zoneType"), kZones))
        lister.add(Part(*properties), "zoneParams", *zone, Role::zone);
}

class ClassicKind : public Kind {
public:
    const Type& type() const override { return kEmitter; }
    std::string_view name() const override { return {}; }

    // It takes any emitter but one that seems meant to have a kind.
    bool claims(const Json& emitter) const override {
        const auto has = [&](const char* key) { return find_member(&emitter, key) != nullptr; };
        return has("rate") || !(has("kind") || has("spawn") || has("update") || has("effect"));
    }

    void read(const Json& emitter, const EmitterPlace& place, const Reading& reading) const override {
        read_emitter(emitter, place, nullptr, reading);
    }

    void list_parts(const Part& emitter, PartLister& lister) const override {
        lister.add(emitter, "rate", kRate);
        lister.add(emitter, "position", kVector);
        lister.add(emitter, "rotation", kVector);
        lister.add(emitter, "inherit", kInherit);
        std::set<std::string_view> already_set;
        lister.add_list(emitter, "initializers", kItem,
                        [&](const Part& item) { list_initializer(item, already_set, lister); });
        for (const char* list : {"behaviours", "emitterBehaviours"}) {
            lister.add_list(emitter, list, kItem, [&](const Part& item) { list_behaviour(item, lister); });
        }
        Kind::list_parts(emitter, lister);
        lister.add_emitters(emitter, "children", emitter.depth + 1);
    }

    void check_part(const Part& part, std::string_view release, Diagnostics& found) const override {
        check_keys(part, found);
        check_values(part, found);
        check_numbers(part, found);
        check_zone(part, found);
        if (!release.empty()) check_target(part, release, found);
    }

    void repair(const Part& part, Repairer& repairer) const override { repair_part(part, repairer); }
};

}  // namespace

const Kind& kind() {
    static const ClassicKind classic;
    return classic;
}

}  // namespace nebula::classic

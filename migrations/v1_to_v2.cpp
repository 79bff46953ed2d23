// Gives every emitter a list of children.
#include "migrations/migration.hpp"

namespace nebula {
namespace {

void add_children(Json* emitters) {
    if (emitters == nullptr || !emitters->is_array()) return;
    for (Json& emitter : *emitters) {
        if (Json* children = find_member(&emitter, "children")) {
            add_children(children);
        } else if (emitter.is_object()) {
            set_member(emitter, "children", Json::array());
        }
    }
}

}  // namespace

Migrated migrate_v1_to_v2(Json effect) {
    add_children(find_member(&effect, "emitters"));
    set_member(effect, "version", 2);
    return {std::move(effect), {}};
}

}  // namespace nebula

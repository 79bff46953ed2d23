// Stamps the version.
#include "migrations/migration.hpp"

namespace nebula {

Migrated migrate_v0_to_v1(Json effect) {
    set_member(effect, "version", 1, Place::first);
    return {std::move(effect), {}};
}

}  // namespace nebula

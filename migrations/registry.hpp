#pragma once

#include "migrations/migration.hpp"

namespace nebula {

// The effect's schema version; 0 when it has none. Throws when it is malformed or newer than this build.
int schema_version(const Json& effect);

// Runs every step from the effect's version to the current one.
Migrated migrate(Json effect);

}  // namespace nebula

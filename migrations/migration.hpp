// The steps between schema versions. Each is a pure function in a file of its own, and is frozen once
// released: add another, never edit one. None validates or repairs; what it does not know passes through.
#pragma once

#include <nlohmann/json.hpp>

#include <vector>

#include "libnebula/core/json.hpp"
#include "nebula/asset.hpp"

namespace nebula {

struct Migrated {
    Json effect;
    // Bytes that the step took out of the effect. The caller must keep them somewhere.
    std::vector<Asset> pending_assets;
};

Migrated migrate_v0_to_v1(Json effect);
Migrated migrate_v1_to_v2(Json effect);
Migrated migrate_v2_to_v3(Json effect);

}  // namespace nebula

#include "migrations/registry.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula {
namespace {

// kSteps[n] takes version n to version n + 1.
constexpr std::array kSteps = {migrate_v0_to_v1, migrate_v1_to_v2, migrate_v2_to_v3};
static_assert(kSteps.size() == contracts::kSchemaVersion, "each schema version needs its migration");

}  // namespace

int schema_version(const Json& effect) {
    const Json* version = find_member(&effect, "version");
    if (version == nullptr) return 0;
    const double number = version->is_number() ? version->get<double>() : -1;
    if (number < 0 || number != std::floor(number)) {
        fail(codes::kBadVersion,
             fmt::format("version is {}, but must be a whole number, 0 or more", quote(*version)),
             "if this key is your own, rename it; an effect with no version is read as version 0",
             "/version");
    }
    if (number > contracts::kSchemaVersion) {
        fail(codes::kNewerVersion,
             fmt::format("This effect was made with a newer version (v{}). This build supports up to v{}. "
                         "Update nebula.",
                         quote(*version), contracts::kSchemaVersion),
             {}, "/version");
    }
    return static_cast<int>(number);
}

Migrated migrate(Json effect) {
    std::vector<Asset> pending;
    for (auto version = static_cast<std::size_t>(schema_version(effect)); version < kSteps.size();
         ++version) {
        Migrated step = kSteps[version](std::move(effect));
        effect = std::move(step.effect);
        for (const Asset& asset : step.pending_assets) pending.push_back(asset);
    }
    return {std::move(effect), std::move(pending)};
}

}  // namespace nebula

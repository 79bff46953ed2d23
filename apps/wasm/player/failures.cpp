// The player has no files and no flags, so it words its own failures.
#include <stdexcept>

#include "apps/cli/diagnostics.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula::cli {

Diagnostics diagnose_current_exception() {
    try {
        throw;
    } catch (const Error& error) {
        return error.diagnostics();
    } catch (const std::bad_alloc&) {
        return {
            diagnose(codes::kOutOfMemory, "there is not enough memory", "lower the player's maxParticles")};
    } catch (const std::exception& error) {
        return {diagnose(codes::kInternalError, error.what(), "please report this, with the effect")};
    }
}

}  // namespace nebula::cli

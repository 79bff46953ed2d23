#include "libnebula/core/platform.hpp"

namespace nebula::platform {

Build this_build() {
    return Build::native;
}

}  // namespace nebula::platform

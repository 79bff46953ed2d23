#include "libnebula/kinds/classic/kind.hpp"
#include "libnebula/kinds/lempo/kind.hpp"
#include "libnebula/kinds/modules/kind.hpp"

namespace nebula {

Kinds built_in_kinds() {
    static const std::array kinds{
        &modules::kind(),
        &lempo::kind(),
        &classic::kind(),
    };
    return kinds;
}

}  // namespace nebula

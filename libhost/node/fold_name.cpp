#include "libhost/effects/near_names.hpp"
#include "libhost/node/host.hpp"

namespace nebula {

std::string fold_name(const std::string& name) {
    return host::take(host_fold_name(name.c_str()));
}

}  // namespace nebula

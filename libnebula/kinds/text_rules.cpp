#include "libnebula/kinds/text_rules.hpp"

namespace nebula {

Diagnostics check_text(const Json& effect, std::string_view release) {
    Diagnostics found;
    for (const Part& part : list_parts(effect)) part.kind->check_part(part, release, found);
    return found;
}

}  // namespace nebula

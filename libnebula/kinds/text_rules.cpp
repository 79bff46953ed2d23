#include "libnebula/kinds/text_rules.hpp"

namespace nebula {

Diagnostics check_text(const Json& effect, std::string_view release) {
    Diagnostics found;
    for (const Part& part : list_parts(effect)) {
        part.kind->check_part(part, release, found);
        if (!part.is_enabled || part.is_overwritten) continue;
        check_angles(part, found);
        check_nulls(part, found);
        check_overwritten_modules(part, found);
    }
    return found;
}

}  // namespace nebula

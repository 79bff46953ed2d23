#include "libnebula/bake/reporting.hpp"

#include "libnebula/core/errors.hpp"
#include "libnebula/document/document_state.hpp"

namespace nebula {

Diagnostics collect_warnings(const Effect& effect, const std::function<void(Diagnostics& found)>& work) {
    const DocumentState& document = state_of(effect.document());
    Diagnostics found;
    try {
        work(found);
    } catch (const Error& error) {
        append(found, error.diagnostics());
        throw Error(document.placed(std::move(found)));
    }
    return document.placed(std::move(found));
}

}  // namespace nebula

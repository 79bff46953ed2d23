#include "libnebula/sim/driver.hpp"

namespace nebula {

void Driver::for_each_batch(const Node& node, const Emitter& emitter, const BatchFunction& visit) const {
    Workspace workspace;
    for (std::size_t first = 0; first < emitter.particles.size(); first += kBatchSize) {
        const Batch batch = emitter.particles.batch(first, workspace);
        for (const BatchFunction& fade : node.program.appearance) fade(batch);
        visit(batch);
    }
}

}  // namespace nebula

#include "libnebula/sim/driver.hpp"

#include "libnebula/sim/steering.hpp"
#include "libnebula/sim/stepper.hpp"

namespace nebula {

void Driver::make_particles(const Node& node, Emitter& emitter, const Births& births) {
    const std::size_t first = emitter.particles.size();
    Stepper::spawn(*node.program.layout, emitter, births.count, births.recipe.modules, births.origin);
    if (births.placement != nullptr && *births.placement != Placement())
        place_newborns(*births.placement, node.program.heading, emitter, first);
}

void Driver::for_each_batch(const Node& node, const Emitter& emitter, const BatchFunction& visit) const {
    Workspace workspace;
    for (std::size_t first = 0; first < emitter.particles.size(); first += kBatchSize) {
        const Batch batch = emitter.particles.batch(first, workspace);
        for (const BatchFunction& fade : node.program.appearance) fade(batch);
        visit(batch);
    }
}

}  // namespace nebula

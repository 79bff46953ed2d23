#include "libgpu/backend.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/runtime/effect_state.hpp"

namespace nebula::gpu {

Choice choose_backend(const Effect& effect, const BackendOptions& options) {
    const EffectSpec& spec = state_of(effect).spec;
    Choice choice;
    state_of(effect.document()).placing_errors([&] {
        switch (options.backend) {
            case Backend::cpu:
                choice.reason = "it was asked for";
                break;
            case Backend::gpu:
                choice = insist_on_gpu(spec, options.outputs);
                break;
            case Backend::automatic:
                choice = weigh_backends(spec, options.dt, options.outputs);
                break;
        }
    });
    return choice;
}

}  // namespace nebula::gpu

#include "libnebula/optimize/replacing.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/kinds/effect_spec.hpp"

namespace nebula::optimizing {
namespace {

[[noreturn]] void fail_size(const AssetRef& ref) {
    fail(codes::kProofMismatch, "the texture " + ref.text() + " cannot have its new size");
}

std::uint32_t divisor_between(const Asset& before, const Asset& after) {
    if (before.ref() == after.ref()) return 1;
    const Size from = measure_image(before.bytes()), to = measure_image(after.bytes());
    for (std::uint64_t divisor = 1; divisor <= std::max(from.width, from.height); divisor *= 2) {
        const auto divided = [&](std::uint32_t side) { return std::max<std::uint64_t>(side / divisor, 1); };
        if (divided(from.width) == to.width && divided(from.height) == to.height)
            return static_cast<std::uint32_t>(divisor);
    }
    fail_size(before.ref());
}

void keep_sizes(const EffectSpec& spec, const std::map<AssetRef, std::uint32_t>& divisors, Json& effect) {
    for (const auto& emitter : spec.emitters) {
        for (const auto& [ref, divisor] : divisors) {
            if (!emitter->lets_shrink(ref, divisor)) fail_size(ref);
            emitter->keep_sizes(ref, divisor, effect.at(Json::json_pointer(emitter->pointer)));
        }
    }
}

}  // namespace

Document with_textures(const Document& source, const Replacements& replacements, const Target& target) {
    std::map<AssetRef, std::uint32_t> divisors;
    for (const auto& [ref, asset] : replacements) {
        const std::uint32_t divisor = divisor_between(source.assets().at(ref).asset, asset);
        if (divisor > 1) divisors.emplace(ref, divisor);
    }
    DocumentState state = state_of(source);
    // Without a change of size, even an effect that does not run can have its textures replaced.
    if (!divisors.empty()) {
        state.edit([&](Json& effect) {
            keep_sizes(read_effect(state_of(source), Browser(target)), divisors, effect);
            return Diagnostics();
        });
    }
    state.replace_assets(replacements);
    return document_of(std::move(state));
}

}  // namespace nebula::optimizing

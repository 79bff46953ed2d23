#include <fmt/core.h>

#include <cmath>

#include "libnebula/core/errors.hpp"
#include "libnebula/optimize/lossless.hpp"
#include "libnebula/optimize/proof.hpp"
#include "libnebula/optimize/replacing.hpp"

namespace nebula {
namespace {

using optimizing::Proof;

void expect(bool holds, const std::string& otherwise) {
    if (!holds) fail(codes::kProofMismatch, otherwise, "optimise it again with " + option_name("optimize()"));
}

std::string describe_quality(double decibels) {
    return decibels == kLossless ? "lossless textures" : fmt::format("{} dB", decibels);
}

void check_textures(const Proof& proof, const Document& source, const Document& output) {
    optimizing::Replacements replacements;
    for (const Proof::Texture& texture : proof.textures) {
        expect(source.assets().contains(texture.before) && output.assets().contains(texture.after),
               "the proof names a texture that is not there");
        const Asset& before = source.assets().at(texture.before).asset;
        const Asset& after = output.assets().at(texture.after).asset;
        const bool may_differ = !texture.is_lossless && proof.viewing && proof.quality != kLossless;
        expect(may_differ || optimizing::are_same_image(before, after, source.limits()),
               fmt::format("the texture {} has other pixels in {}", texture.before.text(), proof.output));
        replacements.emplace(texture.before, after);
    }
    const Target target = proof.viewing.value_or(Viewing()).target;
    const Document expected = optimizing::with_textures(source, replacements, target);
    expect(expected.json() == output.json(),
           proof.output + " differs from this effect in more than its textures");
    expect(!output.saved().is_bundle || expected.credits() == output.credits(),
           proof.output + " holds other credits");
}

// The proof's, but for what the config says. Nothing when that says nothing of how the effect is seen.
std::optional<Viewing> configured_viewing(Viewing viewing, const Config& config) {
    if (!config.size && !config.view && !config.look && !config.target && !config.three) return std::nullopt;
    viewing.size = config.size.value_or(viewing.size);
    if (config.view) {
        viewing.camera = config.view->camera;
        viewing.framing = config.view->framing;
    }
    viewing.look = config.look.value_or(viewing.look);
    if (config.target) viewing.target.three_nebula = config.target;
    if (config.three) viewing.target.three = config.three;
    return viewing;
}

void check_score(const Proof& proof, const Judgement& judgement, std::string_view view) {
    // A score is rounded down to a hundredth.
    expect(judgement.score >= std::floor(proof.quality * 100) / 100,
           fmt::format("in {}, {} scores {} dB at step {} of seed {}, and its proof is for {}", view,
                       proof.output, judgement.score, judgement.worst.step, judgement.worst.seed,
                       describe_quality(proof.quality)));
}

void check_pictures(const Proof& proof, const Document& source, const Document& output,
                    const Config& config) {
    if (!proof.viewing) return;
    check_score(proof, judge(source, output, *proof.viewing), "the proof's view");
    if (const std::optional<Viewing> viewing = configured_viewing(*proof.viewing, config))
        check_score(proof, judge(source, output, *viewing), "the project's view");
}

}  // namespace

Diagnostics check_proof(std::string_view proof, const Document& source, const Document& output,
                        const Config& config) {
    try {
        const Proof claim = optimizing::read_proof(proof);
        expect(AssetRef::of(source.json()) == claim.source,
               "this effect has changed since " + claim.output + " was made");
        expect(AssetRef::of(output.json()) == claim.result,
               claim.output + " has changed since its proof was made");
        expect(claim.quality >= config.quality.value_or(0),
               fmt::format("the proof is for {}, and this effect must have {}",
                           describe_quality(claim.quality), describe_quality(config.quality.value_or(0))));
        check_textures(claim, source, output);
        check_pictures(claim, source, output, config);
        return {};
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

}  // namespace nebula

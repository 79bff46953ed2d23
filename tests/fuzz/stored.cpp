// The other files of a project.
#include "libbundle/manifest.hpp"
#include "libhost/effects/lock_files.hpp"
#include "libnebula/optimize/proof.hpp"
#include "nebula/baseline.hpp"
#include "nebula/export.hpp"
#include "nebula/verify.hpp"
#include "tests/fuzz/targets.hpp"

namespace nebula::fuzz {

// The input is a whole archive, or only a manifest, which an archive's checksums would guard from changes.
void bundle(const std::string& input) {
    attempt([&] { write_manifest(parse_manifest(input, {})); });
    to_bundle(read_bundle(input, {.limits = {.asset_bytes = 1 << 20, .bundle_bytes = 1 << 22}}));
}

void config(const std::string& input) {
    config_for(read_config(input), "src/fx/boss/torch.json");
}

void golden(const std::string& input) {
    static const Document document = read_document(
        R"({"emitters": [{"kind": "modules", "spawn": [{"type": "RateSpawn", "rate": 2, "duration": 1}]}]})",
        MemoryResolver(), {.limits = {.texture_size = 256}});
    MemoryGoldenStore goldens, failures;
    goldens.files["effect.golden.json"] = input;
    promise_no_fault_of_ours(compare_golden(document, goldens, failures, {.verify = {.runs = false}}));
}

// Baselines, proofs and lock files.
void records(const std::string& input) {
    attempt([&] { write_baseline(read_baseline(input)); });
    attempt([&] { optimizing::read_proof(input); });
    for (const LockFormat& format : lock_formats())
        attempt([&] { format.read(SourceText(FileContent(input)), "three"); });
}

}  // namespace nebula::fuzz

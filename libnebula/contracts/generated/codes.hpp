// Generated from contracts.json by scripts/generate-contracts. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <string_view>
#include "nebula/diagnostic.hpp"

namespace nebula {

enum class ExitCode {
    fine = 0,
    invalid = 1,
    usage = 2,
    io = 3,
    differs = 4,
};

struct Code {
    std::string_view name;
    Severity severity;
    ExitCode exit;
};

namespace codes {

inline constexpr Code kUsage{"usage", Severity::error, ExitCode::usage};
inline constexpr Code kOutputConflict{"output-conflict", Severity::error, ExitCode::usage};
inline constexpr Code kOutputName{"output-name", Severity::warning, ExitCode::invalid};
inline constexpr Code kInputHidden{"input-hidden", Severity::warning, ExitCode::invalid};
inline constexpr Code kPassedOver{"passed-over", Severity::info, ExitCode::invalid};
inline constexpr Code kEmptyFile{"empty-file", Severity::warning, ExitCode::invalid};
inline constexpr Code kLfsPointer{"lfs-pointer", Severity::warning, ExitCode::invalid};
inline constexpr Code kCannotRead{"cannot-read", Severity::error, ExitCode::io};
inline constexpr Code kCannotWrite{"cannot-write", Severity::error, ExitCode::io};
inline constexpr Code kOutOfMemory{"out-of-memory", Severity::error, ExitCode::io};
inline constexpr Code kInternalError{"internal-error", Severity::error, ExitCode::invalid};
inline constexpr Code kLimitExceeded{"limit-exceeded", Severity::error, ExitCode::invalid};
inline constexpr Code kBadEncoding{"bad-encoding", Severity::error, ExitCode::invalid};
inline constexpr Code kSyntax{"syntax", Severity::error, ExitCode::invalid};
inline constexpr Code kDuplicateKey{"duplicate-key", Severity::error, ExitCode::invalid};
inline constexpr Code kComputedValue{"computed-value", Severity::error, ExitCode::invalid};
inline constexpr Code kSeveralExports{"several-exports", Severity::error, ExitCode::invalid};
inline constexpr Code kNonFiniteNumber{"non-finite-number", Severity::error, ExitCode::invalid};
inline constexpr Code kNotAnEffect{"not-an-effect", Severity::error, ExitCode::invalid};
inline constexpr Code kBadVersion{"bad-version", Severity::error, ExitCode::invalid};
inline constexpr Code kNewerVersion{"newer-version", Severity::error, ExitCode::invalid};
inline constexpr Code kOutdatedVersion{"outdated-version", Severity::error, ExitCode::differs};
inline constexpr Code kBundleStale{"bundle-stale", Severity::error, ExitCode::differs};
inline constexpr Code kCannotRewrite{"cannot-rewrite", Severity::error, ExitCode::invalid};
inline constexpr Code kNeedsResolver{"needs-resolver", Severity::info, ExitCode::invalid};
inline constexpr Code kEmbedLarge{"embed-large", Severity::warning, ExitCode::invalid};
inline constexpr Code kAssetMissing{"asset-missing", Severity::error, ExitCode::invalid};
inline constexpr Code kAssetOutside{"asset-outside", Severity::error, ExitCode::invalid};
inline constexpr Code kAssetRemote{"asset-remote", Severity::error, ExitCode::invalid};
inline constexpr Code kFetchFailed{"fetch-failed", Severity::error, ExitCode::io};
inline constexpr Code kFetchStale{"fetch-stale", Severity::warning, ExitCode::invalid};
inline constexpr Code kDepfileName{"depfile-name", Severity::warning, ExitCode::invalid};
inline constexpr Code kAssetNotMedia{"asset-not-media", Severity::error, ExitCode::invalid};
inline constexpr Code kWrongMedia{"wrong-media", Severity::error, ExitCode::invalid};
inline constexpr Code kHashMismatch{"hash-mismatch", Severity::error, ExitCode::invalid};
inline constexpr Code kBadRef{"bad-ref", Severity::error, ExitCode::invalid};
inline constexpr Code kBadDataUri{"bad-data-uri", Severity::error, ExitCode::invalid};
inline constexpr Code kBadTexture{"bad-texture", Severity::error, ExitCode::invalid};
inline constexpr Code kTextureEmpty{"texture-empty", Severity::warning, ExitCode::invalid};
inline constexpr Code kImageDamaged{"image-damaged", Severity::error, ExitCode::invalid};
inline constexpr Code kImageUnsupported{"image-unsupported", Severity::error, ExitCode::invalid};
inline constexpr Code kSoundDamaged{"sound-damaged", Severity::error, ExitCode::invalid};
inline constexpr Code kSoundClipped{"sound-clipped", Severity::warning, ExitCode::invalid};
inline constexpr Code kSoundCutShort{"sound-cut-short", Severity::warning, ExitCode::invalid};
inline constexpr Code kNothingAudible{"nothing-audible", Severity::warning, ExitCode::invalid};
inline constexpr Code kNotABundle{"not-a-bundle", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleDamaged{"bundle-damaged", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleDuplicateEntry{"bundle-duplicate-entry", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleUnsafeEntry{"bundle-unsafe-entry", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleUnsupportedEntry{"bundle-unsupported-entry", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleUnlistedEntry{"bundle-unlisted-entry", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleMissingAsset{"bundle-missing-asset", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleBadManifest{"bundle-bad-manifest", Severity::error, ExitCode::invalid};
inline constexpr Code kBundleNewerVersion{"bundle-newer-version", Severity::error, ExitCode::invalid};
inline constexpr Code kMissingField{"missing-field", Severity::error, ExitCode::invalid};
inline constexpr Code kWrongType{"wrong-type", Severity::error, ExitCode::invalid};
inline constexpr Code kUnknownType{"unknown-type", Severity::error, ExitCode::invalid};
inline constexpr Code kChildrenTooDeep{"children-too-deep", Severity::error, ExitCode::invalid};
inline constexpr Code kEndlessSpawn{"endless-spawn", Severity::error, ExitCode::invalid};
inline constexpr Code kRotationThrows{"rotation-throws", Severity::error, ExitCode::invalid};
inline constexpr Code kBodyMissing{"body-missing", Severity::error, ExitCode::invalid};
inline constexpr Code kChildBehaviourThrows{"child-behaviour-throws", Severity::error, ExitCode::invalid};
inline constexpr Code kChildEndsEarly{"child-ends-early", Severity::error, ExitCode::invalid};
inline constexpr Code kUnseededRandom{"unseeded-random", Severity::warning, ExitCode::invalid};
inline constexpr Code kNotFinite{"not-finite", Severity::warning, ExitCode::invalid};
inline constexpr Code kInstanceCap{"instance-cap", Severity::warning, ExitCode::invalid};
inline constexpr Code kBlendRejected{"blend-rejected", Severity::warning, ExitCode::invalid};
inline constexpr Code kBodyNotDrawable{"body-not-drawable", Severity::error, ExitCode::invalid};
inline constexpr Code kGpuLookFault{"gpu-look-fault", Severity::warning, ExitCode::invalid};
inline constexpr Code kHasFindings{"has-findings", Severity::warning, ExitCode::invalid};
inline constexpr Code kNothingVisible{"nothing-visible", Severity::error, ExitCode::invalid};
inline constexpr Code kClipped{"clipped", Severity::warning, ExitCode::invalid};
inline constexpr Code kCannotLoop{"cannot-loop", Severity::warning, ExitCode::invalid};
inline constexpr Code kKeyIgnored{"key-ignored", Severity::warning, ExitCode::invalid};
inline constexpr Code kDriftKeysIgnored{"drift-keys-ignored", Severity::warning, ExitCode::invalid};
inline constexpr Code kRadiusKeysIgnored{"radius-keys-ignored", Severity::warning, ExitCode::invalid};
inline constexpr Code kUnknownName{"unknown-name", Severity::warning, ExitCode::invalid};
inline constexpr Code kNanValue{"nan-value", Severity::error, ExitCode::invalid};
inline constexpr Code kShortColour{"short-colour", Severity::error, ExitCode::invalid};
inline constexpr Code kColourMisread{"colour-misread", Severity::warning, ExitCode::invalid};
inline constexpr Code kZoneKeysOutOfOrder{"zone-keys-out-of-order", Severity::warning, ExitCode::invalid};
inline constexpr Code kPointZoneMisplaced{"point-zone-misplaced", Severity::warning, ExitCode::invalid};
inline constexpr Code kPolarSpeedLost{"polar-speed-lost", Severity::warning, ExitCode::invalid};
inline constexpr Code kBehaviourLifeShared{"behaviour-life-shared", Severity::warning, ExitCode::invalid};
inline constexpr Code kNoEffect{"no-effect", Severity::warning, ExitCode::invalid};
inline constexpr Code kNullNotEndless{"null-not-endless", Severity::warning, ExitCode::invalid};
inline constexpr Code kAngleInDegrees{"angle-in-degrees", Severity::warning, ExitCode::invalid};
inline constexpr Code kNeverEmits{"never-emits", Severity::warning, ExitCode::invalid};
inline constexpr Code kDeathChildNeverStops{"death-child-never-stops", Severity::warning, ExitCode::invalid};
inline constexpr Code kGrowsWithoutBound{"grows-without-bound", Severity::warning, ExitCode::invalid};
inline constexpr Code kRunCutShort{"run-cut-short", Severity::info, ExitCode::invalid};
inline constexpr Code kChecksSkipped{"checks-skipped", Severity::info, ExitCode::invalid};
inline constexpr Code kGoldenOrphan{"golden-orphan", Severity::warning, ExitCode::invalid};
inline constexpr Code kNotForStock{"not-for-stock", Severity::info, ExitCode::invalid};
inline constexpr Code kTargetUnresolved{"target-unresolved", Severity::error, ExitCode::invalid};
inline constexpr Code kTargetRejects{"target-rejects", Severity::error, ExitCode::invalid};
inline constexpr Code kTargetIgnores{"target-ignores", Severity::warning, ExitCode::invalid};
inline constexpr Code kTargetReorders{"target-reorders", Severity::info, ExitCode::invalid};
inline constexpr Code kOverBudget{"over-budget", Severity::error, ExitCode::invalid};
inline constexpr Code kBadValue{"bad-value", Severity::error, ExitCode::invalid};
inline constexpr Code kEmptyCurve{"empty-curve", Severity::error, ExitCode::invalid};
inline constexpr Code kBadFrame{"bad-frame", Severity::error, ExitCode::invalid};
inline constexpr Code kBadTarget{"bad-target", Severity::error, ExitCode::invalid};
inline constexpr Code kSpawnCycle{"spawn-cycle", Severity::error, ExitCode::invalid};
inline constexpr Code kMisplacedKind{"misplaced-kind", Severity::error, ExitCode::invalid};
inline constexpr Code kLempoInvalid{"lempo-invalid", Severity::error, ExitCode::invalid};
inline constexpr Code kLempoHealed{"lempo-healed", Severity::info, ExitCode::invalid};
inline constexpr Code kNotDrawn{"not-drawn", Severity::warning, ExitCode::invalid};
inline constexpr Code kGpuUnavailable{"gpu-unavailable", Severity::error, ExitCode::io};
inline constexpr Code kGpuUnsupported{"gpu-unsupported", Severity::error, ExitCode::invalid};
inline constexpr Code kGpuFailed{"gpu-failed", Severity::error, ExitCode::io};
inline constexpr Code kBadConfig{"bad-config", Severity::error, ExitCode::invalid};
inline constexpr Code kBadBaseline{"bad-baseline", Severity::error, ExitCode::invalid};
inline constexpr Code kBaselineStale{"baseline-stale", Severity::info, ExitCode::invalid};
inline constexpr Code kBadGitRef{"bad-git-ref", Severity::error, ExitCode::usage};
inline constexpr Code kGoldenMismatch{"golden-mismatch", Severity::error, ExitCode::differs};
inline constexpr Code kGoldenMissing{"golden-missing", Severity::error, ExitCode::differs};
inline constexpr Code kGoldenDamaged{"golden-damaged", Severity::error, ExitCode::invalid};
inline constexpr Code kGoldenSkipped{"golden-skipped", Severity::error, ExitCode::invalid};
inline constexpr Code kGoldenNarrow{"golden-narrow", Severity::info, ExitCode::invalid};
inline constexpr Code kTextureOversized{"texture-oversized", Severity::warning, ExitCode::invalid};
inline constexpr Code kNotJudged{"not-judged", Severity::warning, ExitCode::invalid};
inline constexpr Code kProofMissing{"proof-missing", Severity::error, ExitCode::differs};
inline constexpr Code kProofMismatch{"proof-mismatch", Severity::error, ExitCode::differs};
inline constexpr Code kProofDamaged{"proof-damaged", Severity::error, ExitCode::invalid};
inline constexpr Code kNotRepaired{"not-repaired", Severity::warning, ExitCode::invalid};
inline constexpr Code kRepaired{"repaired", Severity::info, ExitCode::invalid};

inline constexpr std::array<Code, 127> kAll{{
    kUsage,
    kOutputConflict,
    kOutputName,
    kInputHidden,
    kPassedOver,
    kEmptyFile,
    kLfsPointer,
    kCannotRead,
    kCannotWrite,
    kOutOfMemory,
    kInternalError,
    kLimitExceeded,
    kBadEncoding,
    kSyntax,
    kDuplicateKey,
    kComputedValue,
    kSeveralExports,
    kNonFiniteNumber,
    kNotAnEffect,
    kBadVersion,
    kNewerVersion,
    kOutdatedVersion,
    kBundleStale,
    kCannotRewrite,
    kNeedsResolver,
    kEmbedLarge,
    kAssetMissing,
    kAssetOutside,
    kAssetRemote,
    kFetchFailed,
    kFetchStale,
    kDepfileName,
    kAssetNotMedia,
    kWrongMedia,
    kHashMismatch,
    kBadRef,
    kBadDataUri,
    kBadTexture,
    kTextureEmpty,
    kImageDamaged,
    kImageUnsupported,
    kSoundDamaged,
    kSoundClipped,
    kSoundCutShort,
    kNothingAudible,
    kNotABundle,
    kBundleDamaged,
    kBundleDuplicateEntry,
    kBundleUnsafeEntry,
    kBundleUnsupportedEntry,
    kBundleUnlistedEntry,
    kBundleMissingAsset,
    kBundleBadManifest,
    kBundleNewerVersion,
    kMissingField,
    kWrongType,
    kUnknownType,
    kChildrenTooDeep,
    kEndlessSpawn,
    kRotationThrows,
    kBodyMissing,
    kChildBehaviourThrows,
    kChildEndsEarly,
    kUnseededRandom,
    kNotFinite,
    kInstanceCap,
    kBlendRejected,
    kBodyNotDrawable,
    kGpuLookFault,
    kHasFindings,
    kNothingVisible,
    kClipped,
    kCannotLoop,
    kKeyIgnored,
    kDriftKeysIgnored,
    kRadiusKeysIgnored,
    kUnknownName,
    kNanValue,
    kShortColour,
    kColourMisread,
    kZoneKeysOutOfOrder,
    kPointZoneMisplaced,
    kPolarSpeedLost,
    kBehaviourLifeShared,
    kNoEffect,
    kNullNotEndless,
    kAngleInDegrees,
    kNeverEmits,
    kDeathChildNeverStops,
    kGrowsWithoutBound,
    kRunCutShort,
    kChecksSkipped,
    kGoldenOrphan,
    kNotForStock,
    kTargetUnresolved,
    kTargetRejects,
    kTargetIgnores,
    kTargetReorders,
    kOverBudget,
    kBadValue,
    kEmptyCurve,
    kBadFrame,
    kBadTarget,
    kSpawnCycle,
    kMisplacedKind,
    kLempoInvalid,
    kLempoHealed,
    kNotDrawn,
    kGpuUnavailable,
    kGpuUnsupported,
    kGpuFailed,
    kBadConfig,
    kBadBaseline,
    kBaselineStale,
    kBadGitRef,
    kGoldenMismatch,
    kGoldenMissing,
    kGoldenDamaged,
    kGoldenSkipped,
    kGoldenNarrow,
    kTextureOversized,
    kNotJudged,
    kProofMissing,
    kProofMismatch,
    kProofDamaged,
    kNotRepaired,
    kRepaired,
}};

}  // namespace codes

}  // namespace nebula

// Generated from contracts.json by scripts/generate-contracts. Do not edit.

export const SCHEMA_VERSION = 3 as const;

export const BUNDLE_VERSION = 1 as const;

export const STEP = 0.0167 as const;

export const LIMITS = {
  "documentBytes": 536870912,
  "nesting": 64,
  "assets": 4096,
  "assetBytes": 268435456,
  "bundleBytes": 2147483648,
  "textureSize": 8192,
  "particles": 5000000,
  "texturePixels": 268435456
} as const;

export const RECORD_FIELDS = [
  "emitter",
  "instance",
  "spawn",
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "rx",
  "ry",
  "rz",
  "r",
  "g",
  "b",
  "alpha",
  "scale",
  "radius",
  "mass",
  "age",
  "life",
  "frame"
] as const;

export const ASSET_SITES = [
  {
    "in": "emitter",
    "path": "initializers/*/properties/texture"
  },
  {
    "in": "emitter",
    "path": "renderer/texture"
  },
  {
    "in": "emitter",
    "path": "renderers/*/texture"
  },
  {
    "in": "emitter",
    "path": "renderers/*/src"
  },
  {
    "in": "modules",
    "path": "texture"
  },
  {
    "in": "modules",
    "path": "frames/textures/*/image"
  },
  {
    "in": "lempo",
    "path": "images/*"
  },
  {
    "in": "effect",
    "path": "renderer/texture"
  }
] as const;

export const EXTENSIONS = {
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
  "image/avif": "avif",
  "image/bmp": "bmp",
  "image/x-icon": "ico",
  "image/svg+xml": "svg",
  "audio/wav": "wav",
  "audio/ogg": "ogg",
  "audio/flac": "flac",
  "audio/mpeg": "mp3"
} as const;

export const DIAGNOSTICS = {
  "usage": "error",
  "output-conflict": "error",
  "output-name": "warning",
  "input-hidden": "warning",
  "passed-over": "info",
  "empty-file": "warning",
  "lfs-pointer": "warning",
  "cannot-read": "error",
  "cannot-write": "error",
  "out-of-memory": "error",
  "internal-error": "error",
  "limit-exceeded": "error",
  "bad-encoding": "error",
  "syntax": "error",
  "duplicate-key": "error",
  "computed-value": "error",
  "several-exports": "error",
  "non-finite-number": "error",
  "not-an-effect": "error",
  "bad-version": "error",
  "newer-version": "error",
  "outdated-version": "error",
  "bundle-stale": "error",
  "cannot-rewrite": "error",
  "needs-resolver": "info",
  "embed-large": "warning",
  "asset-missing": "error",
  "asset-outside": "error",
  "asset-remote": "error",
  "fetch-failed": "error",
  "fetch-stale": "warning",
  "depfile-name": "warning",
  "asset-not-media": "error",
  "wrong-media": "error",
  "hash-mismatch": "error",
  "bad-ref": "error",
  "bad-data-uri": "error",
  "bad-texture": "error",
  "texture-empty": "warning",
  "image-damaged": "error",
  "image-unsupported": "error",
  "sound-damaged": "error",
  "sound-clipped": "warning",
  "sound-cut-short": "warning",
  "nothing-audible": "warning",
  "not-a-bundle": "error",
  "bundle-damaged": "error",
  "bundle-duplicate-entry": "error",
  "bundle-unsafe-entry": "error",
  "bundle-unsupported-entry": "error",
  "bundle-unlisted-entry": "error",
  "bundle-missing-asset": "error",
  "bundle-bad-manifest": "error",
  "bundle-newer-version": "error",
  "missing-field": "error",
  "wrong-type": "error",
  "unknown-type": "error",
  "children-too-deep": "error",
  "endless-spawn": "error",
  "rotation-throws": "error",
  "body-missing": "error",
  "child-behaviour-throws": "error",
  "child-ends-early": "error",
  "unseeded-random": "warning",
  "not-finite": "warning",
  "instance-cap": "warning",
  "blend-rejected": "warning",
  "body-not-drawable": "error",
  "gpu-look-fault": "warning",
  "has-findings": "warning",
  "nothing-visible": "error",
  "clipped": "warning",
  "cannot-loop": "warning",
  "key-ignored": "warning",
  "drift-keys-ignored": "warning",
  "radius-keys-ignored": "warning",
  "unknown-name": "warning",
  "nan-value": "error",
  "short-colour": "error",
  "colour-misread": "warning",
  "zone-keys-out-of-order": "warning",
  "point-zone-misplaced": "warning",
  "polar-speed-lost": "warning",
  "behaviour-life-shared": "warning",
  "no-effect": "warning",
  "null-not-endless": "warning",
  "angle-in-degrees": "warning",
  "never-emits": "warning",
  "death-child-never-stops": "warning",
  "grows-without-bound": "warning",
  "run-cut-short": "info",
  "checks-skipped": "info",
  "golden-orphan": "warning",
  "not-for-stock": "info",
  "target-unresolved": "error",
  "target-rejects": "error",
  "target-ignores": "warning",
  "target-reorders": "info",
  "over-budget": "error",
  "bad-value": "error",
  "empty-curve": "error",
  "bad-frame": "error",
  "bad-target": "error",
  "spawn-cycle": "error",
  "misplaced-kind": "error",
  "lempo-invalid": "error",
  "lempo-healed": "info",
  "not-drawn": "warning",
  "gpu-unavailable": "error",
  "gpu-unsupported": "error",
  "gpu-failed": "error",
  "bad-config": "error",
  "bad-baseline": "error",
  "baseline-stale": "info",
  "bad-git-ref": "error",
  "golden-mismatch": "error",
  "golden-missing": "error",
  "golden-damaged": "error",
  "golden-skipped": "error",
  "golden-narrow": "info",
  "texture-oversized": "warning",
  "not-judged": "warning",
  "proof-missing": "error",
  "proof-mismatch": "error",
  "proof-damaged": "error",
  "not-repaired": "warning",
  "repaired": "info"
} as const;

export type AssetRef = `sha256:${string}`;
export type DiagnosticCode = keyof typeof DIAGNOSTICS;

export interface Manifest {
  bundleVersion: number;
  systemRef: AssetRef;
  assets: { ref: AssetRef; mime: string; bytes: number }[];
}

export interface Item {
  type: string;
  properties: Record<string, unknown>;
}

export interface Emitter {
  rate: Record<string, unknown>;
  initializers: Item[];
  behaviours: Item[];
  children?: Emitter[];
  [key: string]: unknown;
}

/** The outline of an effect, which System.fromJSONAsync accepts. */
export interface Effect {
  version?: number;
  emitters: Emitter[];
  [key: string]: unknown;
}

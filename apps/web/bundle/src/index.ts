export type { AssetRef, DiagnosticCode, Effect, Manifest } from '../../../../libnebula/contracts/generated/contracts.js';
export { NebulaError } from '../../assets/src/error.js';
export { readBundle, type BundleResolver } from './bundle-resolver.js';
export type { Limits } from './limits.js';

export type { AssetRef, DiagnosticCode, Effect } from '../../../../libnebula/contracts/generated/contracts.js';
export { NebulaError } from './error.js';
export { IndexedDbResolver } from './indexed-db.js';
export { releaseAssets, resolveAssets } from './resolve-assets.js';
export { ChainResolver, HttpResolver, MemoryResolver, type AssetResolver } from './resolvers.js';

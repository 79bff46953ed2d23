// The pipeline as functions, on text and bytes. They touch no file, and work in Node.js, in a page and in a worker.
export { bake, migrate, pack, unpack, verify } from './pipeline/functions.js';
export { NebulaError, type Diagnostic, type Severity } from './diagnostics.js';
export type * from './pipeline/types.js';
export type * from '../../../libnebula/contracts/generated/effect.js';
export type { AssetRef, DiagnosticCode } from '../../../libnebula/contracts/generated/contracts.js';

// The module that holds the pipeline. It is large, so it is fetched at the first call.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Instance } from '../wasm/call.js';
import { Guest } from '../wasm/guest.js';
import { createCommonHost } from '../wasm/host.js';
import { reusable } from '../wasm/reusable.js';

export type Operation = 'migrate' | 'pack' | 'unpack' | 'verify' | 'bake';

// crypto.subtle answers only later, and the C++ cannot wait.
const createHost = (memory: () => ArrayBufferLike) =>
  createCommonHost(new Guest(memory), { createSha256: () => sha256.create(), coreCount: () => 1 });

export const withPipeline = reusable(async () => {
  const { default: start } = await import('#pipeline');
  return await start({ createHost }) as Instance<Operation>;
});

// What libhost/wasm/host.hpp declares.
import type { Guest } from './guest.js';

export interface Hash {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

export interface Platform {
  createSha256: () => Hash;
  coreCount: () => number;
}

/** The call in progress. */
export interface Exchange {
  args: (Uint8Array | string)[];
  results: Uint8Array<ArrayBuffer>[];
}

export function createCommonHost(guest: Guest, platform: Platform) {
  const exchange: Exchange = { args: [], results: [] };
  const hashes = new Map<number, Hash>();
  let lastHandle = 0;
  return {
    exchange,
    take: (address: number): void => guest.take(address),
    coreCount: platform.coreCount,

    nextArgument: (): number => {
      const next = exchange.args.shift();
      return next === undefined ? -1 : guest.hold(next);
    },
    giveResult: (address: number, size: number): void => {
      exchange.results.push(guest.bytes(address, size).slice());
    },

    hashBegin: (): number => {
      hashes.set(++lastHandle, platform.createSha256());
      return lastHandle;
    },
    hashUpdate: (handle: number, address: number, size: number): void => {
      hashes.get(handle)!.update(guest.bytes(address, size));
    },
    hashEnd: (handle: number, address: number): void => {
      guest.bytes(address, 32).set(hashes.get(handle)!.digest());
      hashes.delete(handle);
    },
  };
}

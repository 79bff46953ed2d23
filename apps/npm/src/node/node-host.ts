// What libhost/node/host.hpp declares. Each thread of the tools loads this file, and has a host of its own.
import { decode } from '../wasm/call.js';
import { Guest } from '../wasm/guest.js';
import { createCommonHost } from '../wasm/host.js';
import { codeOf } from './errors.js';
import { fetchBlocking } from './fetch.js';
import { fileCalls, type Observers } from './files.js';
import type { HttpRequest } from './http-get.js';
import { isWindows } from './paths.js';
import { environment, spawn, type Launch } from './programs.js';
import { trackTemporaries } from './temporaries.js';

type SystemCall = (...args: number[]) => number | void;

// As in C, a call that fails returns -1, and its cause is asked for afterwards.
function withErrorCodes(guest: Guest, calls: Record<string, SystemCall>): Record<string, SystemCall> {
  let lastCode = '';
  const guarded = (systemCall: SystemCall) => (...args: number[]) => {
    try {
      return systemCall(...args) ?? 0;
    } catch (error) {
      if (codeOf(error) === undefined) throw error;
      lastCode = codeOf(error)!;
      return -1;
    }
  };
  return {
    ...Object.fromEntries(Object.entries(calls).map(([name, systemCall]) => [name, guarded(systemCall)])),
    error: (address: number, room: number) => guest.bytes(address, room).set(Buffer.from(lastCode).subarray(0, room)),
  };
}

export function createHost(memory: () => ArrayBufferLike) {
  const guest = new Guest(memory);
  const observers: Observers = {};
  const jsonAt = (address: number): unknown => JSON.parse(decode(guest.string(address).slice()));
  return {
    observers,
    trackTemporaries,
    // Modules that a run may not need are loaded when it does, to start sooner.
    ...createCommonHost(guest, {
      createSha256: () => process.getBuiltinModule('node:crypto').createHash('sha256'),
      coreCount: () => process.getBuiltinModule('node:os').availableParallelism(),
    }),
    crc32: (crc: number, address: number, size: number) =>
      process.getBuiltinModule('node:zlib').crc32(guest.bytes(address, size), crc >>> 0),
    ...withErrorCodes(guest, {
      ...fileCalls(guest, observers),
      isWindows: () => Number(isWindows),
      processId: () => process.pid,
      environment: () => guest.hold(environment()),
      spawn: (launch: number) => spawn(jsonAt(launch) as Launch),
      fetch: (request: number) => guest.hold(fetchBlocking(jsonAt(request) as HttpRequest)),
    }),
  };
}

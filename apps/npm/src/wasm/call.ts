// The other side of apps/wasm/call.hpp.
import { NebulaError, type Diagnostic } from '../diagnostics.js';
import type { Exchange } from './host.js';

/** A module that exports these calls. */
export type Instance<Name extends string> = { host: { exchange: Exchange } } & Record<`_${Name}`, () => void>;

export interface Answer {
  files: Map<string, Uint8Array<ArrayBuffer>>;
  diagnostics: Diagnostic[];
}

interface SentAnswer {
  files: string[];
  diagnostics: Diagnostic[];
  failed?: true;
}

export const decode = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);

/** Returns the answer with the call's own `Fields`, or throws a NebulaError. */
export function call<Name extends string, Fields = object>(
  instance: Instance<Name>, name: Name, options: object, args: (Uint8Array | string)[] = [],
): Answer & Fields {
  const { exchange } = instance.host;
  exchange.args = [JSON.stringify(options), ...args];
  exchange.results = [];
  (instance as Record<`_${Name}`, () => void>)[`_${name}`]();

  const results = exchange.results.splice(0);
  exchange.args = [];
  const answer = JSON.parse(decode(results.pop())) as SentAnswer & Fields;
  if (answer.failed) throw new NebulaError(answer.diagnostics);
  return { ...answer, files: new Map(answer.files.map((file, index) => [file, results[index]!])) };
}

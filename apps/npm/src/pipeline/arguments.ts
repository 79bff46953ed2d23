// Turns what a caller passes into the bytes that the C++ reads.
import { failure } from '../diagnostics.js';
import type { Assets, Source } from './types.js';

// This also knows an object from another realm, such as a frame or a test's sandbox.
const typeOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);

async function toBytes(value: unknown, what: string): Promise<Uint8Array> {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeOf(value) === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer);
  if (['Blob', 'File'].includes(typeOf(value))) return new Uint8Array(await (value as Blob).arrayBuffer());
  throw failure('usage', `${what} is of the type ${typeOf(value)}, and must be a Uint8Array, an ArrayBuffer or a Blob`);
}

export async function sourceArgument(source: Source): Promise<Uint8Array | string> {
  if (typeof source === 'string') return source;
  // Infinity becomes null, as when the editor saves.
  if (['Object', 'Array'].includes(typeOf(source))) return JSON.stringify(source, null, 2);
  return toBytes(source, 'an effect that is neither text nor an object');
}

/** The path and then the bytes of each. */
export async function assetArguments(assets: Assets): Promise<(Uint8Array | string)[]> {
  const entries = Symbol.iterator in assets ? [...assets] : Object.entries(assets);
  const pairs = entries.map(async ([path, bytes]) => [path, await toBytes(bytes, `the asset ${JSON.stringify(path)}`)]);
  return (await Promise.all(pairs)).flat();
}

// Turns what a caller passes into the bytes that the C++ reads.
import { failure } from '../diagnostics.js';
import type { Assets, Source } from './types.js';

// This also knows an object from another realm, such as a frame or a test's sandbox.
const typeOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);

const BYTES = 'a Uint8Array, an ArrayBuffer or a Blob';

async function toBytes(value: unknown, what: string, wanted: string): Promise<Uint8Array> {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeOf(value) === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer);
  if (['Blob', 'File'].includes(typeOf(value))) return new Uint8Array(await (value as Blob).arrayBuffer());
  throw failure('usage', `${what} is of the type ${typeOf(value)}, and must be ${wanted}`);
}

const FILE_NAME = /^[^{[\n]+\.(json[c5]?|[cm]?[jt]sx?|nebula)$/i;

// Infinity becomes null, as when the editor saves.
function toJson(value: object): string {
  try {
    return JSON.stringify(value, null, 2);
  } catch (error) {
    throw failure('usage', `the effect cannot be written as JSON: ${(error as Error).message}`);
  }
}

export async function sourceArgument(source: Source): Promise<Uint8Array | string> {
  if (typeof source === 'string' && FILE_NAME.test(source)) {
    throw failure('usage', `${JSON.stringify(source)} is the name of a file`, 'read it, and pass its text or its bytes');
  }
  if (typeof source === 'string') return source;
  if (['Object', 'Array'].includes(typeOf(source))) return toJson(source);
  return toBytes(source, 'the effect', `text, an object, ${BYTES}`);
}

function entriesOf(assets: Assets): [string, unknown][] {
  if (typeOf(assets) === 'Map') return [...assets as Map<string, unknown>];
  if (typeOf(assets) === 'Object') return Object.entries(assets);
  throw failure('usage', `the option assets is of the type ${typeOf(assets)}, and must be an object or a Map of bytes by path`);
}

/** The path and then the bytes of each. */
export async function assetArguments(assets: Assets): Promise<(Uint8Array | string)[]> {
  const pairs = entriesOf(assets).map(async ([path, bytes]) => [String(path), await toBytes(bytes, `the asset "${path}"`, BYTES)]);
  return (await Promise.all(pairs)).flat();
}

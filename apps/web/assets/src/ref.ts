import type { AssetRef } from '../../../../libnebula/contracts/generated/contracts.js';
import { fail } from './error.js';
import { sha256 } from './sha256.js';

export const isRef = (text: string): text is AssetRef => /^sha256:[0-9a-f]{64}$/.test(text);

export const parseRef = (text: string): AssetRef => (isRef(text) ? text : fail('bad-ref', `${text} is not a SHA-256 ref`));

export const hexOf = (ref: AssetRef): string => parseRef(ref).slice(7);

/** The ref that names these bytes. */
export async function refOf(bytes: Uint8Array): Promise<AssetRef> {
  const digest = (await globalThis.crypto?.subtle?.digest('SHA-256', bytes as BufferSource)) ?? sha256(bytes);
  return `sha256:${[...new Uint8Array(digest)].map(byte => byte.toString(16).padStart(2, '0')).join('')}`;
}

export async function checkHash(bytes: Uint8Array, ref: AssetRef, name: string = ref): Promise<Uint8Array> {
  const found = await refOf(bytes);
  return found === ref ? bytes : fail('hash-mismatch', `${name} has changed: its hash is ${found}`);
}

import { SCHEMA_VERSION, type AssetRef, type Effect } from '../../../../libnebula/contracts/generated/contracts.js';
import { fail } from './error.js';
import { parseRef } from './ref.js';

export const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && !!value;

/** The effect in a document, without the editor's wrapper, which three-nebula would load as an empty system. */
export function effectIn(document: unknown): Effect {
  const effect = ((document as Effect | undefined)?.particleSystemState ?? document) as Effect | undefined;
  const { version = 0, emitters } = effect ?? {};
  if (!Number.isInteger(version) || version < 0) fail('bad-version', 'version must be a whole number');
  if (version > SCHEMA_VERSION) {
    fail('newer-version',
      `This effect was made with a newer version (v${version}). This build supports up to v${SCHEMA_VERSION}. Update nebula.`);
  }
  return Array.isArray(emitters) ? effect! : fail('not-an-effect', 'this effect has no "emitters" list');
}

/** A copy of `value`, in the same key order, in which `replace` has replaced each ref, wherever it stands. */
export function mapRefs(value: unknown, replace: (ref: AssetRef, holder: object) => unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(item => mapRefs(item, replace));
  const ref = value.$ref;
  if (typeof ref === 'string' && ref.startsWith('sha256:')) return replace(parseRef(ref), value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapRefs(item, replace)]));
}

/** As mapRefs, for refs that become URLs. */
export const replaceRefs = (effect: Effect, urlFor: (ref: AssetRef) => unknown): unknown =>
  mapRefs(effect, (ref, holder) =>
    Object.keys(holder).length > 1 ? fail('cannot-rewrite', `the keys beside ${ref} would be lost`) : urlFor(ref));

import { BUNDLE_VERSION, type AssetRef, type Manifest } from '../../../../libnebula/contracts/generated/contracts.js';
import { isObject } from '../../assets/src/document.js';
import { fail } from '../../assets/src/error.js';
import { hexOf, isRef } from '../../assets/src/ref.js';
import { parseJson } from './json.js';
import { checkLimit, type Limits } from './limits.js';

export const MANIFEST = 'manifest.json';
export const assetEntryName = (ref: AssetRef): string => `assets/${hexOf(ref)}`;

function failManifest(cause: string): never {
  fail('bundle-bad-manifest', `${MANIFEST} is malformed: ${cause}. Pack the effect again`);
}

const member = (object: unknown, key: string): unknown => (isObject(object) ? object[key] : undefined);

function countMember(object: unknown, key: string, least: number): number {
  const value = member(object, key);
  const isCount = typeof value === 'number' && Number.isInteger(value) && value >= least;
  return isCount ? value : failManifest(`"${key}" must be a whole number, ${least} or more`);
}

function textMember(object: unknown, key: string): string {
  const value = member(object, key);
  return typeof value === 'string' ? value : failManifest(`"${key}" must be text`);
}

function refMember(object: unknown, key: string): AssetRef {
  const text = textMember(object, key);
  return isRef(text) ? text : failManifest(`"${key}" must be sha256: and 64 lower-case hex digits`);
}

function parseAssets(list: unknown, limits: Partial<Limits>): Manifest['assets'] {
  if (!Array.isArray(list)) failManifest('"assets" must be a list');
  checkLimit(limits, 'assets', list.length, 'the bundle');
  const seen = new Set<AssetRef>();
  let total = 0;
  return list.map(item => {
    const [ref, bytes] = [refMember(item, 'ref'), countMember(item, 'bytes', 0)];
    if (seen.has(ref)) failManifest(`${ref} is listed twice`);
    seen.add(ref);
    checkLimit(limits, 'assetBytes', bytes, assetEntryName(ref));
    checkLimit(limits, 'bundleBytes', (total += bytes), 'the bundle');
    return { ref, mime: textMember(item, 'mime'), bytes };
  });
}

export function parseManifest(bytes: Uint8Array, limits: Partial<Limits>): Manifest {
  let json: unknown;
  try {
    json = parseJson(bytes, 'it', limits);
  } catch (error) {
    failManifest((error as Error).message);
  }
  const bundleVersion = countMember(json, 'bundleVersion', 1);
  if (bundleVersion > BUNDLE_VERSION) {
    fail('bundle-newer-version', `This bundle was made with a newer version (bundleVersion ${bundleVersion}). ` +
      `This build supports up to ${BUNDLE_VERSION}. Update nebula.`);
  }
  return { bundleVersion, systemRef: refMember(json, 'systemRef'), assets: parseAssets(member(json, 'assets'), limits) };
}

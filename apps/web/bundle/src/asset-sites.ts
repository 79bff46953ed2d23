// nebula-pack writes only refs, but another writer may leave a texture in an older form. Those become refs too.
import { ASSET_SITES, type AssetRef, type Effect } from '../../../../libnebula/contracts/generated/contracts.js';
import { isObject } from '../../assets/src/document.js';
import { fail } from '../../assets/src/error.js';
import { isRef, parseRef, refOf } from '../../assets/src/ref.js';
import { quote } from './messages.js';

// Where the keys are the author's own, none is the `<key>Ref` of another.
type Site = [holder: Record<string, unknown>, key: string, mayHaveSibling: boolean];

const STOCK_FIELDS = ['rate', 'initializers', 'behaviours'];

const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

function follow(value: unknown, [step = '', ...rest]: string[]): Site[] {
  if (!isObject(value)) return [];
  if (rest.length === 0 && step !== '*') return [[value, step, true]];
  if (rest.length === 0) return Array.isArray(value) ? [] : Object.keys(value).map(key => [value, key, false]);
  return (step === '*' ? itemsOf(value) : [value[step]]).flatMap(item => follow(item, rest));
}

// `kind` may be an old effect's own key, so an emitter with all that three-nebula needs is three-nebula's.
function scopesOf(emitter: Record<string, unknown>): unknown[] {
  const isStock = STOCK_FIELDS.every(field => field in emitter);
  return isStock || emitter.kind === 'effect' ? ['emitter'] : ['emitter', emitter.kind];
}

function sitesIn(value: unknown, kind: 'effect' | 'emitter'): Site[] {
  if (!isObject(value)) return [];
  const scopes = kind === 'effect' ? [kind] : scopesOf(value);
  return [
    ...ASSET_SITES.filter(site => scopes.includes(site.in)).flatMap(site => follow(value, site.path.split('/'))),
    ...itemsOf(kind === 'effect' ? value.emitters : value.children).flatMap(emitter => sitesIn(emitter, 'emitter')),
  ];
}

const isDataUri = (value: unknown): value is string => typeof value === 'string' && /^\s*data:/i.test(value);

// fetch decodes a data URI by the browser's own rules, with no network.
async function addDataUri(uri: string, assets: Map<AssetRef, Uint8Array>): Promise<AssetRef> {
  const response = await fetch(uri).catch(() => fail('bad-data-uri', `the data URI ${quote(uri)} does not decode`));
  const bytes = new Uint8Array(await response.arrayBuffer());
  const ref = await refOf(bytes);
  assets.set(ref, bytes);
  return ref;
}

function refInSibling(sibling: unknown): AssetRef {
  if (!isObject(sibling) || typeof sibling.hash !== 'string') fail('bad-ref', 'a textureRef has no "hash" text');
  return parseRef(sibling.hash.replace(/^(sha256:)?/, 'sha256:'));
}

// An export with a base URL names its files <hash>.<extension>.
function refInName(name: unknown, assets: Map<AssetRef, Uint8Array>): AssetRef {
  if (typeof name !== 'string') fail('bad-texture', 'a texture is not a data URI, a path, a URL or a ref');
  const ref = `sha256:${name.split(/[?#]/)[0]?.split(/[/:]/).at(-1)?.split('.')[0]}`;
  if (isRef(ref) && assets.has(ref)) return ref;
  fail(/^(https?:)?\/\//i.test(name) ? 'asset-remote' : 'asset-missing', `the texture ${quote(name)} is not in the bundle`);
}

/** Rewrites each texture of `effect` as a ref, and adds those that were inline to `assets`. */
export async function adoptTextures(effect: Effect, assets: Map<AssetRef, Uint8Array>): Promise<void> {
  for (const [holder, key, mayHaveSibling] of sitesIn(effect, 'effect')) {
    const [value, sibling] = [holder[key], mayHaveSibling ? (holder[`${key}Ref`] ?? null) : null];
    if (sibling !== null) {
      const ref = refInSibling(sibling);
      if (!assets.has(ref) && isDataUri(value)) await addDataUri(value, assets);
      holder[key] = { $ref: ref };
      delete holder[`${key}Ref`];
    } else if (value && !(isObject(value) && String(value.$ref).startsWith('sha256:'))) {
      holder[key] = { $ref: isDataUri(value) ? await addDataUri(value, assets) : refInName(value, assets) };
    }
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ChainResolver, HttpResolver, IndexedDbResolver, MemoryResolver, NebulaError, releaseAssets, resolveAssets } from '@nebula/assets';
import { readBundle } from '@nebula/bundle';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { effectWith, filesIn, hexOf, JPEG, MEDIA, pack, PNG, ref, refOf, serve, serveFiles, texturesOf, WAV, WEB } from './support.mjs';

const download = async url => Buffer.from(await (await fetch(url)).arrayBuffer());
const failsWith = (promise, code, words = '') =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringContaining(words) });

async function memoryWith(...assets) {
  const memory = new MemoryResolver();
  for (const bytes of assets) await memory.add(bytes);
  return memory;
}

test('the package is one script of under 3 KB gzipped, with no imports and no zip code', () => {
  const code = readFileSync(join(WEB, 'assets/dist/index.js'), 'utf8');
  expect(Object.keys(filesIn(join(WEB, 'assets/dist'))).filter(name => name.endsWith('.js'))).toEqual(['index.js']);
  expect(gzipSync(code).length).toBeLessThan(3000);
  expect(code).not.toMatch(/\bimport\b|flate|zip/i);
});

describe('resolveAssets', () => {
  test('replaces a ref wherever it stands, and changes nothing else', async () => {
    const text = sound => `{"version":3,"emitters":[],"z":{"b":[[${sound}]],"a":null},"__proto__":{"$ref":"#/other"}}`;
    const document = JSON.parse(text(JSON.stringify(ref(WAV))));
    const resolved = await resolveAssets(document, await memoryWith(WAV));
    const [[url]] = resolved.z.b;
    expect(await download(url)).toEqual(WAV);
    expect(JSON.stringify(resolved)).toBe(text(`"${url}"`));
    expect(document.z.b).toEqual([[ref(WAV)]]);
  });

  test('gives each asset the media type that nebula-pack does', async () => {
    const assets = Object.values(MEDIA).filter(bytes => bytes !== MEDIA.bin);
    const bundle = await readBundle(pack({ emitters: [], all: assets.map(ref) }, ...assets));
    const { all } = await resolveAssets(bundle.effect, bundle);
    const types = await Promise.all(all.map(async url => (await fetch(url)).headers.get('content-type')));
    expect(types).toEqual(assets.map(bytes => bundle.manifest.assets.find(item => item.ref === refOf(bytes)).mime));
    expect(new Set(types).size).toBe(assets.length);
  });

  test('fetches each asset once, for any number of uses and effects', async () => {
    const server = await serveFiles({ [hexOf(PNG)]: PNG, [hexOf(JPEG)]: JPEG });
    const http = new HttpResolver(server.url);
    await Promise.all([effectWith(ref(PNG), ref(PNG), ref(JPEG)), effectWith(ref(PNG))].map(effect => resolveAssets(effect, http)));
    await resolveAssets(effectWith(ref(JPEG)), http);
    expect(server.requests.sort()).toEqual([`/${hexOf(PNG)}`, `/${hexOf(JPEG)}`].sort());
  });

  test('checks what any resolver returns', () =>
    failsWith(resolveAssets(effectWith(ref(PNG)), { resolve: async () => JPEG }), 'hash-mismatch', hexOf(JPEG)));

  test('tries again after a failure', async () => {
    const memory = new MemoryResolver();
    await failsWith(resolveAssets(effectWith(ref(PNG)), memory), 'asset-missing', hexOf(PNG));
    await memory.add(PNG);
    expect(await download(texturesOf(await resolveAssets(effectWith(ref(PNG)), memory))[0])).toEqual(PNG);
  });

  test("drops the editor's wrapper", async () => {
    expect(await resolveAssets({ particleSystemState: effectWith('a.png') }, new MemoryResolver())).toEqual(effectWith('a.png'));
  });

  test.each([
    ['not-an-effect', null],
    ['not-an-effect', { emitters: {} }],
    ['newer-version', { version: 4 }],
    ['bad-version', { version: -1, emitters: [] }],
    ['bad-ref', effectWith({ $ref: 'sha256:../secret' })],
    ['cannot-rewrite', effectWith({ ...ref(PNG), note: 1 })],
  ])('refuses with %s', (code, document) => failsWith(resolveAssets(document, new MemoryResolver()), code));

  test('releaseAssets frees the URLs, and the next call makes new ones', async () => {
    const memory = await memoryWith(PNG);
    const load = async () => texturesOf(await resolveAssets(effectWith(ref(PNG)), memory))[0];
    const first = await load();
    await releaseAssets(memory);
    await expect(fetch(first)).rejects.toThrow();
    expect(await download(await load())).toEqual(PNG);
  });
});

test('hashes are right with no crypto.subtle, at each length around a block', async () => {
  vi.stubGlobal('crypto', {});
  onTestFinished(() => vi.unstubAllGlobals());
  for (const length of [...Array(200).keys(), 1_000_003]) {
    const bytes = Uint8Array.from({ length: length + 1 }, (_, i) => i * 151 + length).subarray(1);
    expect(await new MemoryResolver().add(bytes)).toBe(refOf(bytes));
  }
});

test("an error of one package is an instance of the other's class", async () => {
  await expect(readBundle(PNG)).rejects.toBeInstanceOf(NebulaError);
  expect(new Error('other')).not.toBeInstanceOf(NebulaError);
});

describe('HttpResolver', () => {
  const answering = async handle => new HttpResolver((await serve((_, response) => handle(response))).url);

  test.each(['/fx', '/fx/'])('gets the hash below %s', async base => {
    const http = new HttpResolver((await serveFiles({ [hexOf(PNG)]: PNG }, '/fx/')).url + base);
    expect(Buffer.from(await http.resolve(refOf(PNG)))).toEqual(PNG);
    expect([await http.has(refOf(PNG)), await http.has(refOf(WAV)), await http.resolve(refOf(WAV))]).toEqual([true, false, undefined]);
  });

  test("takes an app's fallback page for a missing file, but not an asset that is only mislabelled", async () => {
    const http = await answering(response => response.setHeader('content-type', 'text/html').end(PNG));
    expect(await http.resolve(refOf(JPEG))).toBeUndefined();
    expect(Buffer.from(await http.resolve(refOf(PNG)))).toEqual(PNG);
  });

  test.each([
    ['wrong bytes', response => response.end(JPEG), 'hash-mismatch', hexOf(PNG)],
    ['a server error', response => response.writeHead(503).end(), 'cannot-read', '503'],
    ['a body cut off', response => response.writeHead(200, { 'content-length': 99 }).write('x', () => response.destroy()), 'cannot-read', hexOf(PNG)],
  ])('refuses %s', async (_, handle, code, words) => failsWith((await answering(handle)).resolve(refOf(PNG)), code, words));

  test('passes its options to fetch', async () => {
    const controller = new AbortController();
    const server = await serve(() => controller.abort());
    await failsWith(new HttpResolver(server.url, { signal: controller.signal }).resolve(refOf(PNG)), 'cannot-read', 'abort');
  });
});

describe('ChainResolver', () => {
  test('stops at the first that has the asset', async () => {
    const server = await serveFiles({});
    const chain = new ChainResolver([new MemoryResolver(), await memoryWith(PNG), new HttpResolver(server.url)]);
    expect([await chain.resolve(refOf(PNG)), await chain.has(refOf(PNG)), server.requests]).toEqual([PNG, true, []]);
    expect([await chain.resolve(refOf(WAV)), await chain.has(refOf(WAV))]).toEqual([undefined, false]);
  });

  test('passes over a server that is down, and reports it if no other has the asset', async () => {
    const server = await serve((_, response) => response.writeHead(502).end());
    const chain = new ChainResolver([new HttpResolver(server.url), await memoryWith(PNG)]);
    expect(await chain.resolve(refOf(PNG))).toEqual(PNG);
    await failsWith(chain.resolve(refOf(WAV)), 'cannot-read', '502');
  });

  test('does not hide damage', async () => {
    const server = await serveFiles({ [hexOf(PNG)]: JPEG });
    await failsWith(new ChainResolver([new HttpResolver(server.url), await memoryWith(PNG)]).resolve(refOf(PNG)), 'hash-mismatch');
  });
});

test('with no IndexedDB, as on a server, IndexedDbResolver asks its source', async () => {
  const cache = new IndexedDbResolver(await memoryWith(PNG));
  expect([await cache.resolve(refOf(PNG)), await cache.has(refOf(PNG)), await cache.has(refOf(WAV))]).toEqual([PNG, true, false]);
});

// A program written against the three npm packages of commit 4ca3209. It uses every name that they export.
// Its argument is the folder of stored files.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  ChainResolver, HttpResolver, IndexedDbResolver, MemoryResolver, NebulaError, releaseAssets, resolveAssets,
} from '@nebula/assets';
import { NebulaError as BundleError, readBundle } from '@nebula/bundle';
import nebula from '@nebula/vite-plugin';
import { build } from 'vite';

const stored = process.argv[2];
const read = name => readFileSync(join(stored, name));
const download = async url => Buffer.from(await (await fetch(url)).arrayBuffer());
const textureOf = effect => effect.emitters[0].initializers[1].properties.texture;

const refs = JSON.parse(read('refs/system.json'));
const textureRef = textureOf(refs).$ref;
const texture = read(`refs/assets/${textureRef.slice('sha256:'.length)}`);
const absentRef = `sha256:${'0'.repeat(64)}`;

async function useResolver(resolver) {
  assert.deepEqual([await resolver.has(textureRef), await resolver.has(absentRef)], [true, false]);
  assert.deepEqual(Buffer.from(await resolver.resolve(textureRef)), texture);
  assert.equal(await resolver.resolve(absentRef), undefined);
  const url = textureOf(await resolveAssets(refs, resolver));
  assert.deepEqual(await download(url), texture);
  await releaseAssets(resolver);
  await assert.rejects(download(url));
}

async function useLocalResolvers() {
  const memory = new MemoryResolver();
  assert.equal(await memory.add(texture), textureRef);
  const own = { resolve: async ref => (ref === textureRef ? texture : undefined), has: async ref => ref === textureRef };
  // Node.js has no IndexedDB, so that resolver asks its source.
  for (const resolver of [memory, own, new ChainResolver([new MemoryResolver(), own]), new IndexedDbResolver(own, 'mine')]) {
    await useResolver(resolver);
  }
  await assert.rejects(resolveAssets(refs, new MemoryResolver()),
    error => error instanceof NebulaError && error.name === 'NebulaError' && error.code === 'asset-missing');
}

async function useHttp() {
  const server = createServer((request, response) => {
    const isFound = request.headers['x-key'] === 'mine' && request.url === `/assets/${textureRef.slice('sha256:'.length)}`;
    response.writeHead(isFound ? 200 : 404).end(isFound ? texture : undefined);
  });
  await new Promise(ready => server.listen(0, '127.0.0.1', ready));
  try {
    await useResolver(new HttpResolver(`http://127.0.0.1:${server.address().port}/assets`, { headers: { 'x-key': 'mine' } }));
  } finally {
    server.close().closeAllConnections();
  }
}

async function useBundles() {
  await useResolver(await readBundle(read('bundles/classic.nebula')));
  const bundle = await readBundle(new Uint8Array(read('bundles/modules.nebula')).buffer);
  assert.deepEqual(bundle.manifest, JSON.parse(read('unpacked/manifest.json')));
  assert.deepEqual(bundle.effect, JSON.parse(read('unpacked/system.json')));
  assert.equal((await readBundle(read('bundles/lempo.nebula'))).effect.emitters[0].kind, 'lempo');
  for (const [limit, value] of Object.entries({ documentBytes: 999, nesting: 4, assets: 0, assetBytes: 9, bundleBytes: 999 })) {
    await assert.rejects(readBundle(read('bundles/modules.nebula'), { [limit]: value }),
      error => error instanceof BundleError && error.code === 'limit-exceeded', limit);
  }
}

async function usePlugin() {
  const root = mkdtempSync(join(tmpdir(), 'nebula-compat-'));
  const buildWith = plugin => build({
    root, configFile: false, logLevel: 'silent', plugins: [plugin],
    build: {
      modulePreload: false,
      rolldownOptions: { input: join(root, 'main.js'), preserveEntrySignatures: 'strict', output: { entryFileNames: 'main.mjs' } },
    },
  });
  try {
    writeFileSync(join(root, 'spark.nebula'), read('bundles/classic.nebula'));
    writeFileSync(join(root, 'main.js'), "export { default } from './spark.nebula';");
    await buildWith(nebula());
    const { default: effect } = await import(pathToFileURL(join(root, 'dist/main.mjs')));
    assert.deepEqual(readFileSync(join(root, 'dist', textureOf(effect))), texture);
    await assert.rejects(buildWith(nebula({ limits: { assetBytes: 9 } })), /limit-exceeded/);
  } finally {
    rmSync(root, { recursive: true });
  }
}

await useLocalResolvers();
await useHttp();
await useBundles();
await usePlugin();
console.log('all holds');

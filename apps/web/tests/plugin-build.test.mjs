import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import nebula from '@nebula/vite-plugin';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { bundleCases, effectWith, filesIn, folderWith, hexOf, JPEG, MEDIA, pack, PNG, ref, texturesOf, WAV, writeFiles } from './support.mjs';

const FIRE = pack(effectWith(ref(PNG), ref(JPEG), ref(PNG)), PNG, JPEG);
const { damaged, olderForms } = bundleCases();

const project = (files = {}) => folderWith({
  'package.json': '{"type":"module"}', 'main.js': "export { default } from './fire.nebula';", 'fire.nebula': FIRE, ...files,
});

// Builds main.js as a module that Node can import.
const configFor = (root, { build: options, ...rest } = {}) => ({
  root, configFile: false, logLevel: 'silent', plugins: [nebula()], ...rest,
  build: {
    modulePreload: false,
    rolldownOptions: { input: join(root, 'main.js'), preserveEntrySignatures: 'strict', output: { entryFileNames: 'main.js' } },
    ...options,
  },
});

async function built(root, config) {
  await build(configFor(root, config));
  const dist = join(root, config?.build?.outDir ?? 'dist');
  const files = filesIn(dist);
  for (const bytes of Object.values(files)) expect(bytes.toString('latin1')).not.toMatch(/base64|data:|PK\x03\x04|flate|sha256:/); // eslint-disable-line no-control-regex
  const exports = await import(pathToFileURL(join(dist, 'main.js')));
  return { files, exports, effect: exports.default, assets: Object.keys(files).filter(name => !name.endsWith('.js')), dist };
}

test.each(['/', '/game/', 'https://cdn.example.com/fx/'])('each texture is one file below the base %s', async base => {
  const { effect, files, assets } = await built(project(), { base });
  expect(texturesOf(effect).map(url => url.startsWith(base) && files[url.slice(base.length)])).toEqual([PNG, JPEG, PNG]);
  expect(assets).toHaveLength(2);
});

test.each([
  ['an app', {}],
  ['a library', { lib: { entry: 'main.js', formats: ['es'] } }],
])('with a relative base, the URLs of %s follow its script', async (_, options) => {
  const { effect, files, dist } = await built(project(), { base: './', build: options });
  expect(texturesOf(effect).map(url => files[url.replace(`${pathToFileURL(dist)}/`, '')])).toEqual([PNG, JPEG, PNG]);
});

test('assets of every kind get their extension, and none is inlined', async () => {
  const bundle = pack({ emitters: [], all: Object.values(MEDIA).map(ref) }, ...Object.values(MEDIA));
  const config = { assetsInclude: ['**/*.nebula'], build: { assetsInlineLimit: 1e9 } };
  const { effect, files } = await built(project({ 'fire.nebula': bundle }), config);
  expect(Object.fromEntries(effect.all.map(url => [extname(url).slice(1), files[url.slice(1)]]))).toEqual(MEDIA);
});

test('a data URI that another writer left in a bundle becomes a file', async () => {
  const [bundle, texture] = olderForms['data URI'];
  const { files, assets } = await built(project({ 'fire.nebula': bundle }));
  expect(assets.map(name => files[name])).toEqual([texture]);
});

test('all else in the effect is kept, with its key order', async () => {
  const text = '{"version":3,"emitters":[],"z":{"y":-0,"x":1e-7,"__proto__":{"a":[null,true]}},"a":"</script>\\u2028${x}"}';
  const { effect } = await built(project({ 'fire.nebula': pack(text) }));
  expect(JSON.stringify(effect)).toBe(JSON.stringify(JSON.parse(text)));
});

test('a lazy import is a chunk of its own, and bundles share a texture', async () => {
  const { exports, files, assets } = await built(project({
    'smoke.nebula': pack({ ...effectWith(ref(PNG)), name: 'only in smoke', sound: ref(WAV) }, PNG, WAV),
    'main.js': "export { default } from './fire.nebula'; export const load = () => import('./smoke.nebula');",
  }));
  expect(String(files['main.js'])).not.toContain('only in smoke');
  const { default: smoke } = await exports.load();
  expect([smoke.name, texturesOf(smoke)[0]]).toEqual(['only in smoke', texturesOf(exports.default)[0]]);
  expect(assets.map(extname).sort()).toEqual(['.jpg', '.png', '.wav']);
});

test("a server build names the client build's files, and emits none", async () => {
  const root = project();
  const client = await built(root, { base: '/game/' });
  const server = await built(root, { base: '/game/', build: { ssr: true, outDir: 'server' } });
  expect(server.effect).toEqual(client.effect);
  expect(server.assets).toEqual([]);
});

test('a damaged file in the cache is written again', async () => {
  const { files, assets } = await built(project({ [`node_modules/.vite/nebula/${hexOf(PNG)}.png`]: 'x' }));
  expect(files[assets.find(name => basename(name).startsWith(hexOf(PNG)))]).toEqual(PNG);
});

test('vite build --watch follows the bundle', async () => {
  const root = project();
  const watcher = await build(configFor(root, { build: { watch: {} } }));
  onTestFinished(() => watcher.close());
  await new Promise(done => watcher.on('event', event => event.code === 'END' && done()));
  const changed = pack({ emitters: [], name: 'changed' });
  await expect.poll(() => {
    writeFiles(root, { 'fire.nebula': changed });
    return String(filesIn(join(root, 'dist'))['main.js']);
  }, { interval: 500 }).toContain('changed');
});

test.each(['wrong crc', 'wrong asset hash', 'referenced but missing', 'newer version'])('the build fails for: %s', async name => {
  const [bytes, code, words] = damaged[name];
  const { message } = await build(configFor(project({ 'fire.nebula': bytes }))).catch(error => error);
  expect(message).toContain(`fire.nebula: error[${code}]: `);
  expect(message).toContain(words);
});

test('the limits are an option', () =>
  expect(build(configFor(project(), { plugins: [nebula({ limits: { assets: 1 } })] }))).rejects.toThrow('limits.assets'));

test('?url asks for the bundle itself', async () => {
  const root = project({ 'main.js': "export { default } from './fire.nebula?url&no-inline';" });
  await build(configFor(root));
  expect(Object.values(filesIn(join(root, 'dist')))).toContainEqual(FIRE);
});

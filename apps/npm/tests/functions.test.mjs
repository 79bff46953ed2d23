// The pipeline as functions. The native tools give the expected values.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newPage } from '../../web/tests/browser.mjs';
import {
  bundleCases, CAMPFIRE, filesIn, folderWith, hexOf, JPEG, pack as nativePack, PNG, ref, ROOT, runTool, serveFiles,
} from '../../web/tests/support.mjs';
import { BROKEN, CAMPFIRE_TEXT, createApp, installed, INSTALLED, page, run } from './apps.mjs';
import { useBundler } from './bundlers.mjs';
import { dataUri, named, textOf, withWarning } from './effects.mjs';

const { bake, migrate, NebulaError, pack, unpack, verify } = createRequire(`${INSTALLED}/`)('nebula-particles');
const hashesOf = files => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, hexOf(bytes)]));
const CAMPFIRE_BUNDLE = nativePack(CAMPFIRE_TEXT);

// What a native tool writes into an empty folder.
function nativeFiles(tool, input, output, ...flags) {
  const folder = folderWith();
  runTool(tool, input, ...output(folder), ...flags);
  return filesIn(folder);
}

test('pack gives the native bytes, whatever holds the effect', async () => {
  const bytes = Buffer.from(CAMPFIRE_TEXT);
  const sources = [CAMPFIRE_TEXT, `\ufeff${CAMPFIRE_TEXT}`, JSON.parse(CAMPFIRE_TEXT), Buffer.concat([PNG, bytes]).subarray(PNG.length),
    new Uint8Array(bytes).buffer, new File([bytes], 'fire.json'), Buffer.from(`\ufeff${CAMPFIRE_TEXT}`, 'utf16le'),
    `export default ${CAMPFIRE_TEXT}`, CAMPFIRE_BUNDLE];
  const bundles = await Promise.all(sources.map(source => pack(source)));
  expect(bundles.map(hexOf)).toEqual(sources.map(() => hexOf(CAMPFIRE_BUNDLE)));
});

test('an asset is found by its path or by its hash', async () => {
  const expected = hexOf(nativePack(named('a', ref(PNG), ref(JPEG)), PNG, JPEG));
  const effect = named('a', './img/my%20dot.png?v=2', ref(JPEG));
  expect(hexOf(await pack(effect, { assets: { 'img/my dot.png': PNG, other: new Blob([JPEG]) } }))).toBe(expected);
  expect(hexOf(await pack(effect, { assets: new Map([['.\\img\\my dot.png', PNG], ['other', JPEG]]) }))).toBe(expected);
  await expect(pack(effect, { assets: { other: JPEG } })).rejects.toMatchObject({ code: 'asset-missing' });
  await expect(pack(named('a', 'a.png'), { assets: { 'a.png': Buffer.from('key') } })).rejects.toMatchObject({ code: 'asset-not-media' });
});

test.each([false, true])('unpack gives the native files, which pack again (editable: %s)', async editable => {
  const bundle = join(folderWith({ 'a.nebula': CAMPFIRE_BUNDLE }), 'a.nebula');
  const files = await unpack(CAMPFIRE_BUNDLE, { editable });
  expect(hashesOf(files)).toEqual(hashesOf(nativeFiles('unpack', bundle, out => ['-o', out], ...editable ? ['--editable'] : [])));
  expect(hexOf(await pack(files['system.json'], { assets: files }))).toBe(hexOf(CAMPFIRE_BUNDLE));
});

test('unpack refuses each damaged bundle with the code that the tools give', async () => {
  const damaged = Object.entries(bundleCases().damaged);
  expect(damaged.length).toBeGreaterThan(10);
  for (const [name, [bytes, code]] of damaged) await expect(unpack(bytes), name).rejects.toMatchObject({ code });
});

test('migrate gives the native text and assets', async () => {
  const { text, assets } = await migrate(CAMPFIRE_TEXT);
  expect(hashesOf({ 'a.json': text, ...assets })).toEqual(hashesOf(nativeFiles('migrate', CAMPFIRE, out => ['-o', `${out}/a.json`])));
  expect((await migrate(text, { assets, assetForm: 'embed' })).text).toBe(runTool('migrate', CAMPFIRE, '-o', '-', '--embed'));

  const stamped = await migrate('{ // mine\n  "emitters": []\n}', { inPlace: true });
  expect(stamped.text).toMatch(/\/\/ mine[^]*"version": 3|"version": 3[^]*\/\/ mine/);
  expect((await migrate(stamped.text, { inPlace: true })).text).toBeUndefined();
  const repaired = await migrate(withWarning('a'), { fixCodes: ['drift-keys-ignored'] });
  expect(JSON.parse(repaired.text).emitters[0].behaviours[0].properties).toEqual({ x: 1 });
});

test('verify gives the native findings, and grades them as the config says', async () => {
  const text = textOf(withWarning('a'));
  const places = findings => findings.map(({ code, severity, pointer, line, column }) => [code, severity, pointer, line, column]);
  const [native] = JSON.parse(runTool('verify', join(folderWith({ 'a.json': text }), 'a.json'), '--json')).files;
  expect(native.diagnostics).not.toEqual([]);
  expect(places(await verify(text))).toEqual(places(native.diagnostics));
  const config = { codes: { 'drift-keys-ignored': 'off' }, budgets: { peakParticles: 1 } };
  expect((await verify(text, { config })).map(found => found.code)).toEqual(['over-budget']);
  expect(await verify(text, { config, step: false })).toMatchObject([{ code: 'checks-skipped' }]);
  expect(await verify(named('a', 'gone.png', 'lost.png'))).toMatchObject([{ code: 'asset-missing' }, { code: 'asset-missing' }]);
  expect(await verify(BROKEN)).toMatchObject([{ severity: 'error', line: 3, column: 5 }]);
});

test('bake gives the native sheet, animation and sound', async () => {
  const effect = join(ROOT, 'fixtures/effects/chimes.json');
  const assets = { 'chime.flac': readFileSync(join(ROOT, 'fixtures/effects/chime.flac')) };
  const options = { size: '48x32', span: { frames: 6, fps: 10 }, seed: 3, columns: 2, background: 'navy', imageName: 'a.png' };
  const baked = await bake(readFileSync(effect), { ...options, assets, animation: 'gif', sound: true });
  const native = nativeFiles('step', effect, out => ['--sheet', `${out}/a.png`, '--anim', `${out}/a.gif`, '--wav', `${out}/a.wav`],
    '--size', '48x32', '--frames', 6, '--fps', 10, '--seed', 3, '--columns', 2, '--background', 'navy');
  expect([baked.png, baked.animation, baked.wav].map(hexOf)).toEqual(['a.png', 'a.gif', 'a.wav'].map(name => hexOf(native[name])));
  expect(baked.description).toEqual(JSON.parse(native['a.sheet.json']));
});

test('bake frames, moves and varies as the native tool does', async () => {
  const effect = join(folderWith({ 'a.json': CAMPFIRE_TEXT }), 'a.json');
  const shared = { view: 'side', fit: 95, move: 'line:20:1', hue: 90, speed: 2, density: 0.5 };
  const baked = await bake(CAMPFIRE_TEXT, { ...shared, size: 32, span: { frames: 4 } });
  const native = nativeFiles('step', effect, out => ['--sheet', `${out}/a.png`], '--size', 32, '--frames', 4,
    ...Object.entries(shared).flatMap(([name, value]) => [`--${name}`, value]));
  expect(hexOf(baked.png)).toBe(hexOf(native['a.png']));
});

test('bad input and wrong options are a NebulaError that names the cause, and the next call works', async () => {
  const effect = named('a', dataUri(PNG));
  for (const [attempt, code, message] of [
    [() => pack(BROKEN), expect.any(String), /^3:5: error/],
    [() => pack(undefined), 'usage', /the effect is of the type Undefined, and must be text, an object, a Uint8Array/],
    [() => pack(effect, { assets: { 'a.png': 'text' } }), 'usage', /"a.png" is of the type String/],
    [() => pack(effect, { limits: { assetBytes: 9 } }), 'limit-exceeded', /limits\.assetBytes/],
    [() => pack(effect, { limits: { assets: -1 } }), 'usage', /assets is -1/],
    [() => verify(effect, { steps: false }), 'usage', /no option "steps"/],
    [() => verify(effect, { config: { target: 'auto' } }), 'target-unresolved', /no project/],
    [() => bake(effect, { size: 'large' }), 'usage', /size.*large/],
    [() => pack('./fx/fire.json'), 'usage', /name of a file/],
    [() => pack(effect, { assets: [new Blob()] }), 'usage', /assets is of the type Array/],
    [() => pack({ emitters: 1n }), 'usage', /JSON/],
    [() => pack(named('a', 'img/a.png'), null), 'asset-missing', /"img\/a.png"[^]*as their key/],
    [() => bake(effect, { animation: 'mp4' }), 'usage', /webp, gif/],
    ...[{ view: 'top' }, { fit: 99 }, { autoSize: true }].map(framing =>
      [() => bake(effect, { camera: { position: [0, 0, 9] }, ...framing }), 'usage', /not a placed one/]),
    [() => unpack(Buffer.from(textOf(effect))), 'not-a-bundle', /./],
  ]) {
    const error = await attempt().catch(thrown => thrown);
    expect(error).toBeInstanceOf(NebulaError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  }
  expect(hexOf(await pack(CAMPFIRE_TEXT))).toBe(hexOf(CAMPFIRE_BUNDLE));
});

describe.each(['vite8', 'webpack', 'esbuild'])('%s', bundler => {
  test('an editor in a page writes the native bundle', async () => {
    const root = createApp({ 'main.js': `import { pack } from 'nebula-particles'; globalThis.pack = pack;` });
    await run(useBundler(root, bundler), 'build.mjs');
    const tab = await newPage();
    await tab.goto((await serveFiles({ ...filesIn(join(root, 'dist')), 'index.html': page('main.js') })).url);
    const bytes = await tab.evaluate(async text => [...await globalThis.pack(text)], CAMPFIRE_TEXT);
    expect(hexOf(Buffer.from(bytes))).toBe(hexOf(CAMPFIRE_BUNDLE));
  });
});

test('the types know every field, and three-nebula takes an imported effect', async () => {
  const effects = ['campfire', 'portal', 'fireworks-trails', 'galaxy', 'chimes']
    .map(name => readFileSync(join(ROOT, `fixtures/effects/${name}.json`), 'utf8'));
  const root = createApp({
    'check.ts': `
      import { bake, pack, type AnyEmitter, type Effect } from 'nebula-particles';
      import next from 'nebula-particles/next';
      import vite from 'nebula-particles/vite';
      import webpack from 'nebula-particles/webpack';
      import { System } from 'three-nebula';
      import type { NextConfig } from 'next';
      import type { UserConfig } from 'vite';
      import type { Configuration } from 'webpack';
      import fire from './fire.json?nebula';
      export const configs: [UserConfig, Configuration, NextConfig] =
        [{ plugins: [vite()] }, { plugins: [webpack({ include: '*.fx' })] }, next()({ basePath: '/a' })];
      export const loaded: Parameters<typeof System.fromJSONAsync>[0] = fire;
      export const ours: Effect<AnyEmitter>[] = [${effects}];
      export const file = new Blob([await pack(fire), await pack({ particleSystemState: fire })]);
      const [emitter] = fire.emitters;
      emitter.rate.particlesMax = 3;
      // @ts-expect-error
      emitter.rate.particlesMaxx = 3;
      // @ts-expect-error
      emitter.behaviours.push({ type: 'RandomDrift', properties: { driftX: 1 } });
      // @ts-expect-error
      emitter.behaviours.push({ type: 'Alpha', properties: { easing: 'slow' } });
      // @ts-expect-error
      await bake(fire, { size: 'large' });
      // @ts-expect-error
      vite({ includes: [] });`,
  });
  await run(root, installed('typescript/bin/tsc'), '--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022',
    '--module', 'nodenext', '--types', 'nebula-particles/client', 'check.ts');
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import nebula from '@nebula/vite-plugin';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { adoptTextures } from '../bundle/src/asset-sites.ts';
import { effectWith, filesIn, folderWith, JPEG, pack, PNG, ref, refOf, ROOT } from './support.mjs';

const dataUri = bytes => `data:;base64,${bytes.toString('base64')}`;

// The first emitter as an app gets it, and a way to read the file behind a URL.
async function throughPlugin(bundle) {
  const root = folderWith({ 'package.json': '{"type":"module"}', 'main.js': "export { default } from './fx.nebula';", 'fx.nebula': bundle });
  const rolldownOptions = { input: join(root, 'main.js'), preserveEntrySignatures: 'strict', output: { entryFileNames: 'main.js' } };
  await build({ root, configFile: false, logLevel: 'silent', plugins: [nebula()], build: { modulePreload: false, rolldownOptions } });
  const { default: effect } = await import(pathToFileURL(join(root, 'dist/main.js')));
  return { emitter: effect.emitters[0], read: url => filesIn(join(root, 'dist'))[url.slice(1)] };
}

test('the texture of a modules emitter becomes a file', async () => {
  const { emitter, read } = await throughPlugin(pack({ emitters: [{ kind: 'modules', texture: dataUri(PNG) }] }));
  expect(read(emitter.texture)).toEqual(PNG);
});

test('the images of a Lempo file become files, and its states keep their names', async () => {
  const names = [PNG, JPEG].map(bytes => refOf(bytes).replace('sha256:', 'assets/'));
  const states = ['birth', 'death'].map((role, index) => ({ role, duration: 1, shape: 'custom', customShapeRefs: [names[index]] }));
  const { emitter, read } = await throughPlugin(pack({ type: '2d', emitter: {}, states }, PNG, JPEG));
  expect(emitter.effect.states.map(state => read(emitter.images[state.customShapeRefs[0]]))).toEqual([PNG, JPEG]);
});

test('older forms are adopted at the sites of each kind, and nowhere else', async () => {
  const stock = { ...effectWith().emitters[0], kind: 'modules', texture: 'my own key' };
  const emitters = (png, jpeg) => [
    { kind: 'modules', texture: png, images: { a: 'kept' } },
    { kind: 'lempo', images: { a: png, aRef: jpeg }, texture: 'kept' },
    { kind: 'lempo', images: ['kept'] },
    { ...stock },
  ];
  const effect = { emitters: emitters(dataUri(PNG), dataUri(JPEG)) };
  const assets = new Map();
  await adoptTextures(effect, assets);
  expect(effect.emitters).toEqual(emitters(ref(PNG), ref(JPEG)));
  expect([...assets.keys()]).toEqual([refOf(PNG), refOf(JPEG)]);
});

test.each(['wav', 'ogg', 'flac', 'mp3'])('the %s of a sound renderer becomes a file', async extension => {
  const tone = readFileSync(join(ROOT, `fixtures/sounds/tone.${extension}`));
  const { emitter, read } = await throughPlugin(pack({ emitters: [{ kind: 'modules', renderers: [{ type: 'sound', src: dataUri(tone) }] }] }));
  expect(emitter.renderers[0].src.endsWith(`.${extension}`)).toBe(true);
  expect(read(emitter.renderers[0].src)).toEqual(tone);
});

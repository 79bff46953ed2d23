import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBundle } from '@nebula/bundle';
import { expect, test } from 'vitest';
import { needsOutsideData, realEffects } from '../../../tests/parity/support.mjs';
import { bundleCases, effectWith, filesIn, folderWith, JPEG, pack, PNG, ref, refOf, ROOT, runTool, texturesOf } from './support.mjs';

const { entries, sound, olderForms, damaged } = bundleCases();
const RELEASED = join(ROOT, 'fixtures/bundles/v1.nebula');

async function expectFiles(bundle, files) {
  expect(bundle.manifest).toEqual(JSON.parse(files['manifest.json']));
  expect(JSON.stringify(bundle.effect)).toBe(JSON.stringify(JSON.parse(files['system.json'])));
  for (const { ref } of bundle.manifest.assets) {
    expect(Buffer.from(await bundle.resolve(ref)).equals(files[`assets/${ref.slice(7)}`])).toBe(true);
    expect(await bundle.has(ref)).toBe(true);
  }
  expect([await bundle.has(refOf('other')), await bundle.resolve(refOf('other'))]).toEqual([false, undefined]);
}

test.each(Object.entries(sound))('accepts: %s', async (_, bytes) => expectFiles(await readBundle(bytes), entries));

test.each(Object.entries(olderForms))('turns into a ref: %s', async (_, [bytes, texture]) => {
  const bundle = await readBundle(bytes);
  expect(bundle.effect.emitters[0].initializers[0].properties).toEqual({ texture: ref(texture) });
  expect(Buffer.from(await bundle.resolve(refOf(texture)))).toEqual(texture);
});

test.each(Object.entries(damaged))('refuses: %s', async (_, [bytes, code, words]) => {
  // Where the tools name a flag, the package names its option.
  const said = words.replace(/^--max-(\w+)/, 'limits.$1').replace('-bytes', 'Bytes');
  await expect(readBundle(bytes)).rejects.toMatchObject({ code, message: expect.stringContaining(said) });
});

test('the released bundle reads as nebula-unpack reads it, from an ArrayBuffer too', async () => {
  const folder = folderWith();
  runTool('unpack', RELEASED, '-o', folder);
  await expectFiles(await readBundle(new Uint8Array(readFileSync(RELEASED)).buffer), filesIn(folder));
});

test('a bundle with credits opens, though this reader knows nothing of them', async () => {
  const credit = { license: 'CC0-1.0', author: 'Zoë' };
  const root = folderWith({
    'fx.json': JSON.stringify(effectWith('dot.png')), 'dot.png': PNG, 'nebula.config.json': JSON.stringify({ credits: { 'dot.png': credit } }),
  });
  runTool('pack', join(root, 'fx.json'), '-o', join(root, 'fx.nebula'));
  runTool('unpack', join(root, 'fx.nebula'), '-o', join(root, 'out'));
  expect(JSON.parse(readFileSync(join(root, 'out/manifest.json'))).assets).toMatchObject([{ credit }]);
  const bundle = await readBundle(readFileSync(join(root, 'fx.nebula')));
  expect(Buffer.from(await bundle.resolve(refOf(PNG)))).toEqual(PNG);
});

test.skipIf(needsOutsideData.skip)('real effects read as nebula-unpack reads them', async () => {
  for (const file of realEffects()) {
    const [bundle, folder] = [join(folderWith(), 'fx.nebula'), folderWith()];
    runTool('pack', file, '-o', bundle);
    runTool('unpack', bundle, '-o', folder);
    await expectFiles(await readBundle(readFileSync(bundle)), filesIn(folder));
  }
});

test.each(['cd a && zip -qr9 ../b.zip .', 'cd a && zip -qr - . | cat > ../b.zip', 'zip -qr b.zip a', 'cd a && zip -qr -fz ../b.zip .'])(
  'accepts: %s', async command => {
    // Long enough to be inflated in many steps.
    const long = Buffer.concat([PNG, ...Array.from({ length: 5000 }, (_, i) => Buffer.from(refOf(String(i))))]);
    const folder = folderWith({ 'a.nebula': pack(effectWith(ref(long), ref(JPEG)), long, JPEG) });
    runTool('unpack', join(folder, 'a.nebula'), '-o', join(folder, 'a'));
    execSync(command, { cwd: folder });
    await expectFiles(await readBundle(readFileSync(join(folder, 'b.zip'))), filesIn(join(folder, 'a')));
  });

test('a bundle cut off at every length is refused', async () => {
  const whole = readFileSync(RELEASED);
  await expect(readBundle(whole.subarray(0, 0))).rejects.toThrow('empty');
  for (let length = 1; length < whole.length; length++) {
    await expect(readBundle(whole.subarray(0, length))).rejects.toMatchObject({ code: 'bundle-damaged', message: expect.stringContaining('cut off') });
  }
});

test('with any one byte changed, a bundle is refused with a code, or reads the same', async () => {
  const whole = sound['deflated and reversed'];
  for (let at = 0; at < whole.length; at++) {
    await readBundle(whole.map((byte, i) => (i === at ? ~byte : byte))).then(
      bundle => expectFiles(bundle, entries), error => expect(error.name).toBe('NebulaError'));
  }
});

test('a plain effect is not a bundle', () =>
  expect(readBundle(Buffer.from('{"emitters":[]}'))).rejects.toMatchObject({ code: 'not-a-bundle' }));

test('a limit can be changed, and allows exactly its value', async () => {
  const bytes = pack(effectWith(ref(PNG)), PNG);
  expect(texturesOf((await readBundle(bytes, { assetBytes: PNG.length })).effect)).toEqual([ref(PNG)]);
  await expect(readBundle(bytes, { assetBytes: PNG.length - 1 })).rejects.toMatchObject({ code: 'limit-exceeded' });
});

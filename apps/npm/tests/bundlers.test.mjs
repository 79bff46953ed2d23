// What every plugin promises.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectCampfire, newPage, STEP } from '../../web/tests/browser.mjs';
import { filesIn, hexOf, JPEG, pack, PNG, ref, serveFiles, texturesOf, writeFiles } from '../../web/tests/support.mjs';
import {
  BROKEN, CAMPFIRE_TEXT, CAMPFIRE_TEXTURES, countOf, createApp, optimizedHashes, page, run, runFailing, SHOW, start,
} from './apps.mjs';
import { BUNDLERS, useBundler } from './bundlers.mjs';
import { dataUri, named, textOf, TRICKY_TEXT, withWarning } from './effects.mjs';

const sortedHashes = files => files.map(hexOf).sort();
const imagesIn = files => Object.entries(files).filter(([name]) => /\.(png|jpg)$/.test(name)).map(([, bytes]) => bytes);

// The page is in another folder than its script, and neither is at the root of the site.
async function open(root, bundler, query = '') {
  const html = page('js/main.js', bundler.endsWith('pack') ? 'text/javascript' : 'module');
  const built = Object.entries(filesIn(join(root, 'dist'))).map(([name, bytes]) => [`js/${name}`, bytes]);
  const { url } = await serveFiles({ ...Object.fromEntries(built), 'index.html': html }, '/game/');
  const tab = await newPage();
  await tab.goto(`${url}/game/${query}`);
  return tab;
}

const FORMS = {
  'fx/plain.json': textOf(named('plain', dataUri(PNG))),
  'fx/editor.json': `\ufeff${textOf({ particleSystemState: named('editor', 'dot.png') }).replaceAll('\n', '\r\n')}`,
  'fx/module.ts': `import dot from './dot.png';\nexport default ${textOf(named('module', 'DOT')).replace('"DOT"', 'dot')} as const;`,
  'fx/packed.nebula': pack(named('packed', ref(PNG), ref(JPEG)), PNG, JPEG),
  'fx/listed/a.json': textOf(named('listed', '/img/photo.jpg')),
  'fx/text.json': textOf({ ...named(TRICKY_TEXT, dataUri(PNG)), preParticles: 'ZERO', KEY: { polluted: 1 } })
    .replace('"ZERO"', '-0').replace('KEY', '__proto__'),
  'fx/dot.png': PNG,
  'public/img/photo.jpg': JPEG,
  'fx/listed/data.json': '{"emitters": "not an effect"}',
  'main.js': `
    import plain from './fx/plain.json?nebula';
    import editor from './fx/editor.json?nebula';
    import script from './fx/module.ts?nebula';
    import packed from './fx/packed.nebula';
    import listed from './fx/listed/a.json';
    import text from './fx/text.json?nebula';
    import data from './fx/listed/data.json';
    globalThis.imported = { effects: [plain, editor, script, packed, listed], text, data };`,
};

describe.each(BUNDLERS)('%s', bundler => {
  test('builds a page that draws what nebula-step draws, and holds none of our code', async () => {
    const root = createApp({
      'fire.json': CAMPFIRE_TEXT, 'show.js': SHOW,
      'main.js': `import fire from './fire.json?nebula'; import { show } from './show.js'; show(fire);`,
    });
    await run(useBundler(root, bundler), 'build.mjs');
    const built = filesIn(join(root, 'dist'));
    expect(sortedHashes(imagesIn(built))).toEqual(sortedHashes(CAMPFIRE_TEXTURES));
    expect(String(built['main.js'])).not.toMatch(/nebula-particles|\.wasm|NebulaError/);
    expect(String(built['main.js'])).not.toContain(CAMPFIRE_TEXTURES[0].toString('base64').slice(100, 140));
    await expectCampfire(await open(root, bundler, `?step=${STEP}`));
  });

  test('imports every form, shares textures, and keeps text as text', async () => {
    const root = useBundler(createApp(FORMS), bundler, { include: ['fx/listed/*.json', '!**/data.json'] });
    await run(root, 'build.mjs');
    rmSync(join(root, 'dist/img'), { recursive: true, force: true });
    expect(sortedHashes(imagesIn(filesIn(join(root, 'dist'))))).toEqual(sortedHashes([PNG, JPEG]));

    const tab = await open(root, bundler);
    const { effects, data } = await tab.evaluate(() => ({ ...globalThis.imported, text: null }));
    expect(effects.map(effect => effect.emitters[0].id)).toEqual(['plain', 'editor', 'module', 'packed', 'listed']);
    const fetched = await Promise.all(effects.flatMap(texturesOf).map(async url => (await tab.request.get(new URL(url, tab.url()).href)).body()));
    expect(fetched.map(hexOf)).toEqual([PNG, PNG, PNG, PNG, JPEG, JPEG].map(hexOf));
    expect(data).toEqual({ emitters: 'not an effect' });
    expect(await tab.evaluate(() => {
      const { text } = globalThis.imported;
      return [text.emitters[0].id, Object.is(text.preParticles, -0), Object.hasOwn(text, '__proto__'), 'polluted' in text];
    })).toEqual([TRICKY_TEXT, true, true, false]);
  });

  test('optimize ships the textures that nebula-optimize makes', async () => {
    const root = createApp({ 'fire.json': CAMPFIRE_TEXT, 'main.js': `import fire from './fire.json?nebula'; console.log(fire);` });
    await run(useBundler(root, bundler, { optimize: true }), 'build.mjs');
    const shipped = Object.entries(filesIn(join(root, 'dist'))).filter(([name]) => name !== 'main.js').map(([, bytes]) => bytes);
    expect(sortedHashes(shipped)).toEqual(optimizedHashes(join(root, 'fire.json')));
  });

  test('an error fails the build, with its line', async () => {
    const root = createApp({ 'fire.json': BROKEN, 'main.js': `import fire from './fire.json?nebula'; console.log(fire);` });
    expect(await runFailing(useBundler(root, bundler), 'build.mjs')).toMatch(/fire\.json:3:5: error\[[a-z-]+\].*\n.*oops/);
  });

  test('watching follows the effect, its textures and the config, and warns once', async () => {
    const root = createApp({ 'fire.json': textOf(withWarning('first')), 'main.js': `import fire from './fire.json?nebula'; console.log(fire);` });
    const { output } = start(useBundler(root, bundler), 'build.mjs', 'watch');
    const script = () => (existsSync(join(root, 'dist/main.js')) ? readFileSync(join(root, 'dist/main.js'), 'utf8') : '');
    // A watcher starts a moment after its build has ended, so a change is made again until it is seen.
    const change = (files, seen, text) => expect.poll(() => {
      const now = seen();
      if (!now.includes(text)) writeFiles(root, files);
      return now;
    }, { interval: 1000 }).toContain(text);

    await expect.poll(script).toContain('first');
    await change({ 'fire.json': textOf(withWarning('second')) }, script, 'second');
    expect(countOf(output(), 'warning[drift-keys-ignored]')).toBe(1);
    await change({ 'fire.json': textOf(named('third', 'dot.png')) }, output, 'error[asset-missing]');
    await change({ 'dot.png': PNG }, script, hexOf(PNG));
    await change({ 'dot.png': JPEG }, script, hexOf(JPEG));
    await change({ 'nebula.config.json': '{"budgets": {"assetBytes": 1}}' }, output, 'error[over-budget]');
  });
});

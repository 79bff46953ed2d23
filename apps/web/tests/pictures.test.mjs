// Each way into a page, drawn by stock three-nebula in Chromium and compared with nebula-step's picture.
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { build, transformWithOxc } from 'vite';
import { describe, expect, test } from 'vitest';
import { libraryRoutes } from '../../../tests/parity/browser-renderer.mjs';
import { expectCampfire, newPage, STEP } from './browser.mjs';
import { CAMPFIRE, effectWith, filesIn, folderWith, hexOf, PNG, ref, refOf, runTool, serveFiles, SVG, WEB } from './support.mjs';

const EXAMPLE = join(WEB, 'example');
const BUNDLE = readFileSync(join(EXAMPLE, 'src/campfire.nebula'));

describe('the example app', () => {
  test('holds the bundle that nebula-pack makes of the campfire', () => {
    const file = join(folderWith(), 'fx.nebula');
    runTool('pack', CAMPFIRE, '-o', file);
    expect(readFileSync(file).equals(BUNDLE)).toBe(true);
  });

  test('built, it is a page, a script and two textures, and draws the snapshot', async () => {
    const outDir = folderWith();
    await build({ root: EXAMPLE, base: './', logLevel: 'silent', build: { outDir } });
    const files = filesIn(outDir);
    expect(Object.keys(files).map(extname).sort()).toEqual(['.html', '.js', '.png', '.png']);
    for (const bytes of Object.values(files)) expect(String(bytes)).not.toMatch(/iVBORw0KGgo|invalid block type|manifest\.json/);

    const { url } = await serveFiles(files, '/any/folder/');
    const page = await newPage();
    await page.goto(`${url}/any/folder/?step=${STEP}`);
    await expectCampfire(page);

    await page.goto(`${url}/any/folder/`);
    await page.waitForSelector('canvas');
    const first = await page.screenshot();
    await expect.poll(async () => first.equals(await page.screenshot())).toBe(false);
  });
});

const IMPORTS = { three: '/three.module.js', 'three-nebula': '/three-nebula.mjs', fflate: '/fflate.js' };
const LIBRARIES = {
  ...Object.fromEntries([...libraryRoutes()].map(([route, [, body]]) => [route.slice(1), body])),
  'show.js': (await transformWithOxc(readFileSync(join(EXAMPLE, 'src/show.ts'), 'utf8'), 'show.ts')).code,
  'assets.js': readFileSync(join(WEB, 'assets/dist/index.js')),
  'bundle.js': readFileSync(join(WEB, 'bundle/dist/index.js')),
  'fflate.js': readFileSync(join(WEB, 'node_modules/fflate/esm/browser.js')),
};

// A site with no bundler, whose page runs `script`.
const siteFiles = (script, files) => ({
  ...LIBRARIES, ...files,
  'index.html': `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden">
    <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <script type="module">
      import * as assets from '/assets.js';
      import { show } from '/show.js';
      const json = async url => (await fetch(url)).json();
      window.assets = assets;
      ${script}
    </script>`,
});

async function openSite(script, files = {}) {
  const { url } = await serveFiles(siteFiles(script, files));
  const page = await newPage();
  await page.goto(`${url}/?step=${STEP}`);
  return page;
}

function exported(...flags) {
  const folder = folderWith();
  runTool('export', CAMPFIRE, '-o', folder, '--mode', 'refs', ...flags);
  return filesIn(folder);
}

test('embed output draws the snapshot', async () => {
  const embedded = runTool('export', CAMPFIRE, '--mode', 'embed', '-o', '-');
  await expectCampfire(await openSite("show(await json('/fx.json'))", { 'fx.json': embedded }));
});

test('refs output with a base URL on another origin draws the snapshot', async () => {
  const files = {};
  const cdn = await serveFiles(files, '/fx/');
  Object.assign(files, exported('--base-url', `${cdn.url}/fx`));
  await expectCampfire(await openSite(`show(await json('${cdn.url}/fx/system.json'))`));
});

test('a bundle read in the page draws the snapshot', async () => {
  await expectCampfire(await openSite(`
    const { readBundle } = await import('/bundle.js');
    const bundle = await readBundle(await (await fetch('/fx.nebula')).arrayBuffer());
    await show(await assets.resolveAssets(bundle.effect, bundle));`, { 'fx.nebula': BUNDLE }));
});

test('refs output draws the snapshot on an insecure origin, which has no crypto.subtle', async () => {
  const files = siteFiles("show(await assets.resolveAssets(await json('/system.json'), new assets.HttpResolver('/assets')))", exported());
  const { url } = await serveFiles(files);
  const page = await newPage();
  // Loopback counts as secure, so the test answers for a reserved name. No request leaves the browser.
  await page.route('**/*', async route =>
    route.fulfill({ response: await route.fetch({ url: url + new URL(route.request().url()).pathname }) }));
  await page.goto(`http://nebula.test/?step=${STEP}`);
  expect(await page.evaluate(() => 'subtle' in crypto)).toBe(false);
  await expectCampfire(page);
});

test('an SVG texture decodes from its object URL', async () => {
  const page = await openSite('', { [hexOf(SVG)]: SVG });
  const width = await page.evaluate(async effect => {
    const { emitters } = await window.assets.resolveAssets(effect, new window.assets.HttpResolver('/'));
    const image = Object.assign(new Image(), { src: emitters[0].initializers[0].properties.texture });
    return image.decode().then(() => image.width);
  }, effectWith(ref(SVG)));
  expect(width).toBe(3);
});

describe('IndexedDbResolver', () => {
  test('serves a reload with the server of the assets stopped', async () => {
    const files = exported();
    const cdn = await serveFiles(files);
    const page = await openSite(`
      const resolver = new assets.IndexedDbResolver(new assets.HttpResolver('${cdn.url}/assets'));
      await show(await assets.resolveAssets(await json('/system.json'), resolver));`, { 'system.json': files['system.json'] });
    await expectCampfire(page);
    expect(cdn.requests).toHaveLength(2);
    await cdn.stop();
    await page.reload();
    await expectCampfire(page);
  });

  test('stores no wrong bytes, and replaces a damaged entry', async () => {
    const page = await openSite('');
    const seen = await page.evaluate(async ([ref, content]) => {
      const { IndexedDbResolver } = window.assets;
      const giving = bytes => new IndexedDbResolver({ resolve: async () => new Uint8Array(bytes) });
      const isStored = () => new IndexedDbResolver().has(ref);
      const damage = () => new Promise(done => (indexedDB.open('nebula').onsuccess = ({ target }) => {
        target.result.transaction('assets', 'readwrite').objectStore('assets').put(new Uint8Array(1), ref).onsuccess = done;
      }));
      return [
        await giving([1]).resolve(ref).catch(error => error.code), await isStored(),
        await giving(content).resolve(ref).then(isStored),
        await damage().then(isStored),
        await giving(content).resolve(ref).then(isStored),
      ];
    }, [refOf(PNG), [...PNG]]);
    expect(seen).toEqual(['hash-mismatch', false, true, false, true]);
  });
});

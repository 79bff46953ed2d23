// What only Vite has: a dev server, SSR, workers, packages that are bundled ahead of time, and Vitest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newPage } from '../../web/tests/browser.mjs';
import { filesIn, folderWith, hexOf, JPEG, PNG, serveFiles, writeFiles } from '../../web/tests/support.mjs';
import { BROKEN, countOf, createApp, installed, page, run, start, startServer, useVite } from './apps.mjs';
import { VITE_RELEASES } from './bundlers.mjs';
import { named, textOf, withWarning } from './effects.mjs';

const config = (settings = {}) => `
  import nebula from 'nebula-particles/vite';
  export default { ...${JSON.stringify(settings)}, plugins: [nebula()] };`;

const DESCRIBE = `effect => ({ id: effect.emitters[0].id, url: effect.emitters[0].initializers[0].properties.texture })`;
const APP = {
  'package.json': '{"type": "module", "dependencies": {"spells": "1.0.0"}}',
  'node_modules/spells/package.json':
    '{"name": "spells", "version": "1.0.0", "type": "module", "exports": "./index.js", "peerDependencies": {"nebula-particles": "*"}}',
  'node_modules/spells/index.js': `export { default } from './frost.json?nebula';`,
  'node_modules/spells/frost.json': textOf(named('frost', 'frost.jpg')),
  'node_modules/spells/frost.jpg': JPEG,
  'fire.json': textOf(named('fire', 'dot.png')),
  'dot.png': PNG,
  'effects.js': `
    import frost from 'spells';
    import fire from './fire.json?nebula';
    export default [fire, frost].map(${DESCRIBE});`,
  'worker.js': `import effects from './effects.js'; postMessage(effects);`,
  'main.js': `
    import effects from './effects.js';
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage =
      ({ data }) => (globalThis.imported = [...effects, ...data]);`,
  'index.html': page('./main.js'),
};

// The id and the hash of the texture of each effect, in the page and then in its worker.
async function importedIn(tab) {
  try {
    const effects = await tab.evaluate(() => globalThis.imported ?? []);
    const fetched = async url => hexOf(await (await tab.request.get(new URL(url, tab.url()).href)).body());
    return await Promise.all(effects.map(async ({ id, url }) => [id, await fetched(url)]));
  } catch {
    return 'the page is reloading';
  }
}

// A script leaves its answer in a file, since Vite and esbuild print too, even after it has exited.
const answerIn = root => JSON.parse(readFileSync(join(root, 'answer.json'), 'utf8'));

const twice = (fire, texture) => Array(2).fill([[fire, hexOf(texture)], ['frost', hexOf(JPEG)]]).flat();

describe.each(VITE_RELEASES)('Vite %i', release => {
  test('under a base path a page, its worker, a package and the server all get the same URLs', async () => {
    const root = createApp({ ...APP, 'vite.config.js': config({ base: '/game/' }) });
    const vite = useVite(root, release);
    await run(root, vite, 'build');
    const built = filesIn(join(root, 'dist'));
    expect(Object.keys(built).filter(name => /\.(png|jpg)$/.test(name))).toHaveLength(2);
    const tab = await newPage();
    await tab.goto(`${(await serveFiles(built, '/game/')).url}/game/`);
    await expect.poll(() => importedIn(tab)).toEqual(twice('fire', PNG));

    await run(root, vite, 'build', '--ssr', 'effects.js', '--outDir', 'server');
    await run(root, '-e', `import('./server/effects.js').then(all => fs.writeFileSync('answer.json', JSON.stringify(all.default)))`);
    expect(answerIn(root)).toEqual((await tab.evaluate(() => globalThis.imported)).slice(0, 2));
  });

  test('the dev server shows each save, and each error in the overlay', async () => {
    const root = createApp({ ...APP, 'vite.config.js': config({ base: '/game/' }) });
    const { url, output } = await startServer(root, useVite(root, release), '--host', '127.0.0.1');
    const tab = await newPage();
    const overlay = () => tab.locator('vite-error-overlay .message').textContent({ timeout: 1000 }).catch(() => '');
    await tab.goto(`${url}/game/`);
    await expect.poll(() => importedIn(tab)).toEqual(twice('fire', PNG));

    writeFiles(root, { 'dot.png': JPEG });
    await expect.poll(() => importedIn(tab)).toEqual(twice('fire', JPEG));
    writeFiles(root, { 'fire.json': BROKEN });
    await expect.poll(overlay).toContain('fire.json:3:5: error[');
    writeFiles(root, { 'fire.json': textOf(named('later', 'art/new.png')) });
    await expect.poll(overlay).toContain('error[asset-missing]');
    writeFiles(root, { 'art/new.png': PNG });
    await expect.poll(() => importedIn(tab)).toEqual(twice('later', PNG));

    writeFiles(root, { 'fire.json': textOf(withWarning('warned')) });
    await expect.poll(() => importedIn(tab)).toEqual(twice('warned', PNG));
    expect(countOf(output(), 'warning[drift-keys-ignored]')).toBe(1);
    writeFiles(root, { 'nebula.config.json': '{\n"codes": 1}' });
    await expect.poll(overlay).toContain('nebula.config.json:2:');
  });

  test('the dev server follows writes that come right after another, even back to its text', async () => {
    const root = createApp({
      'fire.json': textOf(named('first')), 'vite.config.js': config(),
      'save.js': `
        import { once } from 'node:events';
        import { writeFileSync } from 'node:fs';
        import { createServer } from 'vite';
        const server = await createServer({ logLevel: 'silent', server: { middlewareMode: true, ws: false } });
        const load = async () => console.log((await server.ssrLoadModule('/fire.json?nebula')).default.emitters[0].id);
        await load();
        // The watcher starts a moment after the server, so the change is made again until it is seen.
        const saving = setInterval(writeFileSync, 500, 'fire.json', process.argv[2]);
        await once(server.watcher, 'change');
        clearInterval(saving);
        await new Promise(setImmediate);
        writeFileSync('fire.json', process.argv[3]);
        await load();
        writeFileSync('fire.json', process.argv[2]);
        setInterval(load, 100);`,
    });
    useVite(root, release);
    const { output } = start(root, 'save.js', textOf(named('saved')), textOf(named('fleeting')));
    await expect.poll(output).toMatch(/fleeting\s+saved/);
  });

  test('the dev server gives an effect to the server, and no file that it may not serve to a browser', async () => {
    const outside = folderWith({ 'private.json': textOf(named('private')) });
    const root = createApp({
      ...APP, '.env': 'KEY=private', 'vite.config.js': config(),
      'ask.js': `
        import { writeFileSync } from 'node:fs';
        import { createServer } from 'vite';
        const server = await (await createServer({ logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } })).listen();
        const get = async path => (await fetch(server.resolvedUrls.local[0] + path)).text();
        const answers = await Promise.all(process.argv.slice(2).map(get));
        writeFileSync('answer.json', JSON.stringify([(await server.ssrLoadModule('/effects.js')).default, ...answers]));
        process.exit();`,
    });
    useVite(root, release);
    const paths = ['fire.json?nebula&import', `@fs${outside}/private.json?nebula&import`, '.env?nebula&import'];
    await run(root, 'ask.js', ...paths);
    const [effects, allowed, ...refused] = answerIn(root);
    expect(effects.map(({ id, url }) => [id, url.includes(hexOf(PNG))])).toEqual([['fire', true], ['frost', false]]);
    expect(allowed).toContain(hexOf(PNG));
    for (const answer of refused) expect(answer).not.toMatch(/emitters|KEY/);
  });
});

test('under Vitest a test imports an effect, and so does a package', async () => {
  const root = createApp({
    ...APP, 'vite.config.js': config(),
    'effects.test.js': `
      import { expect, test } from 'vitest';
      import effects from './effects.js';
      test('effects', () => expect(effects).toEqual([
        { id: 'fire', url: expect.stringContaining('${hexOf(PNG)}.png') },
        { id: 'frost', url: expect.stringContaining('${hexOf(JPEG)}.jpg') }]));`,
  });
  expect(await run(root, installed('vitest/vitest.mjs'), 'run')).toContain('1 passed');
});

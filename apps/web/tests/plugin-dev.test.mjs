import { join } from 'node:path';
import nebula from '@nebula/vite-plugin';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { newPage } from './browser.mjs';
import { effectWith, folderWith, JPEG, pack, PNG, ref, SVG, texturesOf, writeFiles } from './support.mjs';

const showing = bytes => pack(effectWith(ref(bytes)), bytes);

// The app is in app/, and `path` leads from there to the bundle.
async function startApp(path, config = {}, script = '') {
  const root = join(folderWith({ 'private.nebula': showing(PNG) }), 'app');
  writeFiles(root, {
    'package.json': '{}',
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    'main.js': `import fire from '${path}'; window.fire = fire; ${script}`,
    [path]: showing(PNG),
  });
  const server = await createServer({
    root, configFile: false, logLevel: 'silent', plugins: [nebula()], server: { host: '127.0.0.1', port: 0 }, ...config,
  });
  onTestFinished(() => server.close());
  await server.listen();
  return { server, root, url: server.resolvedUrls.local[0], replace: bytes => writeFiles(root, { [path]: bytes }) };
}

async function open(url) {
  const page = await newPage();
  const connected = page.waitForEvent('console', message => message.text().includes('[vite] connected'));
  await page.goto(url);
  await connected;
  const texture = async () => {
    const [path] = texturesOf(await page.evaluate(() => window.fire));
    expect(path).not.toMatch(/^data:/);
    return Buffer.from(await (await fetch(new URL(path, url))).arrayBuffer());
  };
  return { page, expectTexture: bytes => expect.poll(texture).toEqual(bytes) };
}

test.each([
  ['in the root', './fire.nebula', {}],
  ['outside the root, with a base and a cache elsewhere', '../other fx/fire.nebula', { base: '/game/', cacheDir: folderWith() }],
])('the page reloads when a bundle changes %s', async (_, path, config) => {
  const { url, replace } = await startApp(path, config);
  const { expectTexture } = await open(url);
  await expectTexture(PNG);
  replace(showing(SVG));
  await expectTexture(SVG);
});

test('a damaged bundle shows our message, until it is mended', async () => {
  const { url, replace } = await startApp('./fire.nebula');
  const { page, expectTexture } = await open(url);
  await expectTexture(PNG);
  replace(showing(JPEG).subarray(0, 300));
  await page.locator('vite-error-overlay .message-body', { hasText: 'error[bundle-damaged]' }).waitFor();
  replace(showing(JPEG));
  await expectTexture(JPEG);
});

test('an app can take the new effect with no reload', async () => {
  const { url, replace } = await startApp('./fire.nebula', {}, "import.meta.hot.accept('./fire.nebula', next => { window.fire = next.default; });");
  const { page, expectTexture } = await open(url);
  await expectTexture(PNG);
  await page.evaluate(() => (window.isSamePage = true));
  replace(showing(JPEG));
  await expectTexture(JPEG);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test('server-side code gets URLs that the dev server answers', async () => {
  const { server, url } = await startApp('./fire.nebula', { base: '/game/' });
  const [path] = texturesOf((await server.ssrLoadModule('/fire.nebula')).default);
  expect(Buffer.from(await (await fetch(new URL(path, url))).arrayBuffer())).toEqual(PNG);
});

test('a bundle outside server.fs.allow that the app does not import is not served', async () => {
  const { url, root } = await startApp('./fire.nebula');
  expect((await fetch(`${url}@fs${join(root, '../private.nebula')}?import`)).status).toBe(403);
});

// nebula preview, as installed: its server, and its page in Chromium.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPng } from '../../../tests/parity/support.mjs';
import { newPage } from '../../web/tests/browser.mjs';
import { folderWith, hexOf, PNG, runTool } from '../../web/tests/support.mjs';
import { BROKEN, installed, runFailing, startServer } from './apps.mjs';
import { withWarning } from './effects.mjs';
import { item, square, stream } from './player/effects.mjs';

const NEBULA = installed('nebula-particles/dist/bin/nebula.cjs');
const TRICKY_NAME = '<img src=x onerror=alert(1)> [é].json';
const LOOKALIKE = TRICKY_NAME.replace('[é]', '_é_');
const text = effect => JSON.stringify(effect, null, 2);
const twoSquares = { emitters: [['#ff0000', -15], ['#0000ff', 15]].map(([colour, x]) => square({ colour, position: { x, y: 0, z: 0 } }).emitters[0]) };
// A stream's squares pile up on one spot. Framed automatically, each would fill the canvas, and stall a software GPU for minutes.
const FAR_FROM_STREAM = { 'nebula.config.json': text({ effects: { 'fx/stream.json': { camera: '0,0,400' } } }) };

async function openPreview(files, hash = '') {
  const root = folderWith(files);
  const { url } = await startServer(root, NEBULA, 'preview', 'fx');
  const page = await newPage();
  await page.setViewportSize({ width: 1100, height: 500 });
  await page.goto(url + hash);
  return { root, url, page };
}

// The pixels of the picture that are purely of one colour: 0 is red, and 2 is blue.
async function pixelsOf(page, channel) {
  const { data } = readPng(await page.locator('canvas').screenshot());
  return data.filter((level, i) => i % 4 === channel && level === 255 && data[i + 1 - channel] + data[i + 2 - 2 * channel] === 0).length;
}

test('a save shows, and an error shows in place while the last good version plays on', async () => {
  const { root, page } = await openPreview({ 'fx/a.json': text(square({ colour: '#ff0000' })) });
  await expect.poll(() => pixelsOf(page, 0)).toBeGreaterThan(1000);

  writeFileSync(join(root, 'fx/a.json'), BROKEN);
  await expect.poll(() => page.getByRole('alert').textContent()).toContain('a.json:3:5: error');
  expect(await pixelsOf(page, 0)).toBeGreaterThan(1000);

  // As most editors save.
  writeFileSync(join(root, 'new'), text(square({ colour: '#0000ff' })));
  renameSync(join(root, 'new'), join(root, 'fx/a.json'));
  await expect.poll(() => pixelsOf(page, 2)).toBeGreaterThan(1000);
  expect(await page.getByRole('alert').isVisible()).toBe(false);

  writeFileSync(join(root, 'fx/b.json'), text(square()));
  await expect.poll(() => page.getByRole('link').allTextContents()).toEqual(['a.json', 'b.json']);

  // As a change of branch does.
  rmSync(join(root, 'fx/a.json'));
  await expect.poll(() => page.getByRole('link').allTextContents()).toEqual(['b.json']);
  writeFileSync(join(root, 'fx/a.json'), text(square({ colour: '#ff0000' })));
  let near;
  await expect.poll(async () => (near = await pixelsOf(page, 0))).toBeGreaterThan(1000);

  writeFileSync(join(root, 'nebula.config.json'), '{"camera": "0,0,400"}');
  await expect.poll(() => pixelsOf(page, 0)).toBeLessThan(near / 10);
});

test("it looks from the config's view, and follows a change of that", async () => {
  const { root, page } = await openPreview({ 'fx/a.json': text(twoSquares), 'nebula.config.json': '{"view": "front"}' });
  await expect.poll(() => pixelsOf(page, 0)).toBeGreaterThan(1000);

  // From the side, the blue square is in front of the red one, and hides it.
  writeFileSync(join(root, 'nebula.config.json'), '{"view": "side"}');
  await expect.poll(() => pixelsOf(page, 0)).toBe(0);
  expect(await pixelsOf(page, 2)).toBeGreaterThan(1000);
});

test('all of it works by keyboard, and names stay text', async () => {
  const { page } = await openPreview({
    'fx/drift.json': text(withWarning('drift')), 'fx/package.json': '{}', [`fx/deep/${TRICKY_NAME}`]: text(twoSquares), 'fx/stream.json': text(stream()),
    ...FAR_FROM_STREAM,
  }, '#effect=drift.json');
  await expect.poll(() => page.locator('#findings').textContent()).toContain('warning[drift-keys-ignored]');
  expect(await page.locator('#sizes').textContent()).toContain(`${PNG.length} B`);
  expect(await page.getByRole('link').allTextContents()).toEqual([`deep/${TRICKY_NAME}`, 'drift.json', 'stream.json']);

  await page.keyboard.type('/ONERROR');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect.poll(() => pixelsOf(page, 2)).toBeGreaterThan(1000);
  expect([await page.getByRole('heading', { level: 1 }).textContent(), await page.locator('img').count()]).toEqual([`deep/${TRICKY_NAME}`, 0]);

  await page.getByLabel('Emitter 1').press('Space');
  await expect.poll(() => pixelsOf(page, 2)).toBe(0);
  expect(await pixelsOf(page, 0)).toBeGreaterThan(1000);
  await page.getByLabel('Light background').press('Space');
  await expect.poll(async () => [...readPng(await page.locator('canvas').screenshot()).data.subarray(4 * 20_000, 4 * 20_000 + 3)]).toEqual([200, 204, 212]);

  await page.getByRole('searchbox').fill('stream');
  await page.keyboard.press('Enter');
  await page.getByLabel('Emitter 1').waitFor({ state: 'detached' });
  await page.getByLabel('Emitter 0').waitFor();
  await page.getByLabel('Time').press('ArrowRight');
  await page.getByLabel('Time').press('Home');
  for (let step = 0; step < 5; step++) await page.getByLabel('Time').press('ArrowRight');
  await expect.poll(() => page.locator('#counts').textContent()).toBe('5 particles · 1 draw call');
});

test('the seed reaches the run, and a narrow window needs no sideways scrolling', async () => {
  const effect = stream();
  effect.emitters[0].rate.particlesMax = 100;
  const { root, page } = await openPreview({ 'fx/stream.json': text(effect), ...FAR_FROM_STREAM });
  await page.setViewportSize({ width: 340, height: 600 });
  await page.getByLabel('Emitter 0').waitFor();
  await page.getByLabel('Time').press('ArrowRight');
  await page.getByLabel('Time').fill('0.167');
  for (const seed of [1, 8]) {
    await page.getByLabel('Seed').fill(String(seed));
    const [run] = JSON.parse(runTool('step', join(root, 'fx/stream.json'), '--at', 10, '--seed', seed, '--json')).files;
    await expect.poll(() => page.locator('#counts').textContent()).toMatch(new RegExp(`^${run.peak} particles`));
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(340);
});

test("the view is saved as this effect's camera, and the config keeps its comments", async () => {
  const config = '{\n  // for the team\n  "effects": { "fx/*": { "camera": { "position": [0, 0, 200], "near": 0.5, "far": 900 } } }\n}\n';
  const { root, page } = await openPreview({ [`fx/${TRICKY_NAME}`]: text(twoSquares), [`fx/${LOOKALIKE}`]: text(twoSquares), 'nebula.config.json': config });
  await page.getByLabel('Emitter 0').waitFor();
  await page.locator('canvas').press('ArrowRight');
  await page.getByRole('button', { name: 'Save camera' }).click();
  await expect.poll(() => page.locator('#status').textContent()).toContain('Saved');

  const cameraOf = name => JSON.parse(runTool('step', join(root, 'fx', name), '--png', join(root, 'out'), '--json')).files[0].snapshots.camera;
  // A key turns by 0.1 radians.
  const saved = cameraOf(TRICKY_NAME);
  expect(saved).toContain('--camera=19.9667,0,199.0008');
  expect(saved).toContain('--near 0.5 --far 900');
  expect(cameraOf(LOOKALIKE)).toContain('--camera=0,0,200');
  expect(readFileSync(join(root, 'nebula.config.json'), 'utf8')).toContain('// for the team');
});

test('a camera is not saved over a comment, and the page names the config', async () => {
  const config = '{ "effects": { "fx/a.json": { "camera": [0, 0, /* as in the game */ 200] } } }';
  const { root, page } = await openPreview({ 'fx/a.json': text(twoSquares), 'nebula.config.json': config });
  await page.getByLabel('Emitter 0').waitFor();
  await page.getByRole('button', { name: 'Save camera' }).click();
  await expect.poll(() => page.locator('#status').textContent()).toContain('cannot rewrite nebula.config.json: a value that must go has comments');
  expect(readFileSync(join(root, 'nebula.config.json'), 'utf8')).toBe(config);
});

test('it serves only effects and their assets, and only to its own page', async () => {
  const effect = square({ initializers: [item('Texture', { texture: 'dot.png' })] });
  const root = folderWith({ 'fx/a.json': text(effect), 'fx/dot.png': PNG, 'fx/secret.json': '{"key": 1}', 'outside.json': text(effect) });
  const { url } = await startServer(root, NEBULA, 'preview', 'fx');
  const { port } = new URL(url);
  const statusOf = (path, settings = {}, body = undefined) => new Promise((done, fail) => {
    request({ host: '127.0.0.1', port, path, ...settings }, response => done(response.resume().statusCode)).on('error', fail).end(body);
  });

  for (const path of ['/', '/api/effect?name=a.json', `/assets/${hexOf(PNG)}`]) expect(await statusOf(path), path).toBe(200);
  expect(await statusOf('/', { headers: { host: `localhost:${port}` } })).toBe(200);
  for (const path of ['/dot.png', '/fx/a.json', '/../outside.json', '/assets/../../outside.json', '/api/effect?name=secret.json',
    '/api/effect?name=../outside.json', `/api/effect?name=${encodeURIComponent(join(root, 'outside.json'))}`]) {
    expect(await statusOf(path), path).toBe(404);
  }
  for (const headers of [{ host: `example.com:${port}` }, { origin: 'http://example.com' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
    expect(await statusOf('/api/effects', { headers }), JSON.stringify(headers)).toBe(403);
  }
  const post = (type, body) => statusOf('/api/camera?name=a.json', { method: 'POST', headers: { 'content-type': type } }, body);
  expect([await post('text/plain', '{"position": [1, 2, 3]}'), await post('application/json', '{"position": "up"}')]).toEqual([400, 422]);
  expect(() => readFileSync(join(root, 'nebula.config.json'))).toThrow('ENOENT');
  expect(await post('application/json', '{"position": [1, 2, 3]}')).toBe(200);
  expect(JSON.parse(readFileSync(join(root, 'nebula.config.json')))).toEqual({ effects: { 'fx/a.json': { camera: { position: [1, 2, 3] } } } });

  // The kernel's table of sockets has 127.0.0.1 as 0100007F, and a listening one in the state 0A.
  const listening = ['tcp', 'tcp6'].flatMap(table => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
    .map(line => line.trim().split(/\s+/)).filter(([, address, , state]) => state === '0A' && parseInt(address.split(':')[1], 16) === Number(port));
  expect(listening.map(([, address]) => address.split(':')[0])).toEqual(['0100007F']);
});

test('a wrong input or port is refused at once', async () => {
  const root = folderWith();
  expect(await runFailing(root, NEBULA, 'preview', 'gone')).toContain('error[cannot-read]');
  expect(await runFailing(root, NEBULA, 'preview', '--port', 'x')).toContain('error[usage]');
});

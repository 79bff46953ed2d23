// Sheets and atlases in real engines, in headless Chromium, beside the frames that nebula-step bakes.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { after, test } from 'node:test';
import { launchChromium, withPage } from './browser-renderer.mjs';
import * as engines from './engines.mjs';
import { MATERIALS } from './materials.mjs';
import { bakeSheet, readPng, ROOT, runTool, saved, scratch } from './support.mjs';

const { SIDE } = engines;
const [MARGIN, FRAME, FRAMES, FPS] = [16, 64, 6, 10];
const VIEW = ['--size', FRAME, '--frames', FRAMES, '--fps', FPS, '--fit', 99];
const TYPES = { '.js': 'text/javascript', '.json': 'application/json', '.css': 'text/css', '.png': 'image/png', '.webp': 'image/webp' };
const LIGHT = { file: `${ROOT}/fixtures/effects/galaxy.json`, repeats: true, adds: true };
const BLAST = { file: `${ROOT}/fixtures/effects/explosion.json`, repeats: false, adds: false };
const FIRE = { file: `${ROOT}/fixtures/effects/campfire.json`, repeats: true, adds: false };
const CASES = [[LIGHT, '#101828'], [LIGHT, '#b0c0d0'], [BLAST, '#101828'], [BLAST, '#b0c0d0']];

const browser = await launchChromium();
after(() => browser.close());

// The whole picture, with the frame at the margin. With no frame it is the background.
function composed(frame, background, { adds, alpha }) {
  const under = [1, 3, 5].map(at => parseInt(background.slice(at, at + 2), 16));
  return Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, y] = [i % SIDE - MARGIN, Math.floor(i / SIDE) - MARGIN];
    if (!frame || Math.min(x, y) < 0 || Math.max(x, y) >= FRAME) return under;
    const pixel = frame.data.subarray(4 * (y * FRAME + x));
    const cover = pixel[3] / 255;
    return under.map((level, part) => Math.min(255, pixel[part] * (alpha === 'straight' ? cover : 1) + level * (adds ? 1 : 1 - cover)));
  });
}

const errorsOf = (expected, { data }) => expected.map((pixel, i) => Math.max(...pixel.map((level, part) => Math.abs(level - data[4 * i + part]))));
const largestError = (expected, picture) => Math.max(...errorsOf(expected, picture));

function assertSamePixels(expected, picture, what) {
  const error = largestError(expected, picture);
  assert.ok(error <= 3, `${what} is off by ${error}`);
}

// The middle of the light and how far it spreads, along x and then y, in pixels. The corner shows the background.
function placeOfLight(reds) {
  const weights = reds.map(red => Math.max(red - reds[0], 0));
  const mean = value => weights.reduce((sum, weight, i) => sum + weight * value(i), 0) / weights.reduce((sum, weight) => sum + weight);
  return [i => i % SIDE, i => Math.floor(i / SIDE)].map(along => {
    const middle = mean(along);
    return { middle, spread: Math.sqrt(mean(i => (along(i) - middle) ** 2)) };
  });
}

// A smaller bake has other pixels, and a framing that is rounded to them.
function assertSamePlace(expected, { data }, what) {
  const found = placeOfLight(expected.map((_, i) => data[4 * i]));
  for (const [axis, { middle, spread }] of placeOfLight(expected.map(([red]) => red)).entries()) {
    const isNear = Math.abs(found[axis].middle - middle) <= 1.5 && Math.abs(found[axis].spread / spread - 1) <= 0.1;
    assert.ok(isNear, `${what} has ${JSON.stringify(found[axis])}, for ${middle} and ${spread}`);
  }
}

async function checkPlaying(pageFor, folder, effect, background, alpha, assertAlike = assertSamePixels) {
  const { frames, meta } = bakeSheet(effect.file, ...VIEW, '--alpha', alpha, effect.repeats ? '--loop' : '--no-loop');
  const html = pageFor({ x: MARGIN + meta.pivot.x * FRAME, y: MARGIN + meta.pivot.y * FRAME, background, unit: meta.worldSize.w / FRAME });
  const routes = new Map([
    ['/', ['text/html', `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${html}`]], ...engines.LIBRARIES,
    ...readdirSync(folder).map(name => [`/${name}`, [TYPES[extname(name)], readFileSync(`${folder}/${name}`)]]),
  ]);
  await withPage(browser, routes, async page => {
    await page.waitForFunction(() => globalThis.advance);
    // A page that is fetched only when its first frame is due makes the effect blink.
    await page.context().setOffline(true);
    let shown = -0.5;
    // The last is in the second time round.
    for (const index of [1, 4, FRAMES + 2]) {
      await page.evaluate(seconds => globalThis.advance(seconds), (index - shown) / FPS);
      shown = index;
      const picture = readPng(await page.screenshot({ clip: { x: 0, y: 0, width: SIDE, height: SIDE } }));
      const frame = frames[effect.repeats ? index % FRAMES : index];
      assertAlike(composed(frame, background, { ...effect, alpha }), picture, `frame ${index} of ${effect.file} on ${background}`);
      assert.equal(largestError(composed(null, background, {}), picture) > 20, Boolean(frame));
    }
  });
}

function folderWithFire({ file }) {
  const folder = mkdtempSync(`${scratch}/engine-`);
  copyFileSync(file, `${folder}/fire.json`);
  return folder;
}

async function checkAtlas(engine, [effect, background], alpha, ...flags) {
  const folder = folderWithFire(effect);
  const { atlas } = JSON.parse(runTool('atlas', `${ROOT}/fixtures/effects/portal.json`, `${folder}/fire.json`, '-o', `${folder}/fx`,
    '--engine', engine, '--page', 140, '--alpha', alpha, '--json', ...VIEW, ...flags));
  assert.ok(atlas.pages.length > 1);
  await checkPlaying(engines[engine], folder, effect, background, alpha);
}

for (const engine of ['pixi', 'phaser', 'three', 'css']) {
  test(`an atlas plays in ${engine}`, async () => {
    for (const [i, shown] of CASES.entries()) await checkAtlas(engine, shown, 'straight', '--image', i % 2 === 0 ? 'png' : 'webp');
  });
}

test('frames that were shrunk to fit keep their size in every engine', async () => {
  const folder = folderWithFire(FIRE);
  const { atlas } = JSON.parse(runTool('atlas', `${folder}/fire.json`, '-o', `${folder}/fx`, '--engine', 'phaser,three,css', '--page', 64, '--max-pages', 1, '--json', ...VIEW));
  assert.ok(atlas.frameScale < 0.7);
  for (const engine of ['pixi', 'phaser', 'three', 'css']) await checkPlaying(engines[engine], folder, FIRE, '#101828', 'straight', assertSamePlace);
});

for (const engine of ['pixi', 'three']) {
  test(`a premultiplied atlas keeps its light in ${engine}`, async () => {
    for (const shown of [CASES[0], CASES[3]]) await checkAtlas(engine, shown, 'premultiplied');
  });
}

test('a sheet plays in PixiJS, and sprites that are opaque on black show no squares', async () => {
  const grey = { file: saved('grey', { emitters: MATERIALS['grey on black'] }), repeats: true, adds: true };
  for (const [effect, alpha] of [[grey, 'straight'], [BLAST, 'straight'], [BLAST, 'premultiplied']]) {
    const folder = folderWithFire(effect);
    runTool('step', effect.file, '--sheet', `${folder}/fire.png`, '--padding', 2, '--power-of-two', '--alpha', alpha, ...VIEW, effect.repeats ? '--loop' : '--no-loop');
    await checkPlaying(engines.pixiSheet, folder, effect, '#2040c0', alpha);
  }
});

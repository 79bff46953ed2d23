// The page of nebula-inspect --diff --html, in headless Chromium.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { launchChromium, withPage } from './browser-renderer.mjs';
import { runTool, scratch } from './support.mjs';

const NAME = '<img src=x onerror="document.title=1">.json';
const ID = '</li><script>x()</script>';
const browser = await launchChromium();
after(() => browser.close());

const white = new PNG({ width: 2, height: 2 });
white.data.fill(255);
const texture = `data:image/png;base64,${PNG.sync.write(white).toString('base64')}`;

// One square that fades for half a second.
const square = (width, x) => JSON.stringify({ emitters: [{
  id: ID, position: { x, y: 0, z: 0 }, totalEmitTimes: 1,
  rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.01, perSecondMax: 0.01 },
  initializers: [
    { type: 'Life', properties: { min: 0.5 } }, { type: 'Radius', properties: { width } },
    { type: 'Texture', properties: { texture } },
  ],
  behaviours: [{ type: 'Alpha', properties: { alphaA: 1, alphaB: 0.3 } }],
}] });

writeFileSync(`${scratch}/old.json`, square(10, -40));
writeFileSync(`${scratch}/${NAME}`, square(30, 40));
assert.throws(() => runTool('inspect', '--diff', `${scratch}/old.json`, `${scratch}/${NAME}`, '--html', `${scratch}/page.html`), { status: 4 });
const html = readFileSync(`${scratch}/page.html`, 'utf8');
const visit = use => withPage(browser, new Map([['/', ['text/html', html]]]), use);

async function shoot(image) {
  await image.evaluate(element => element.decode());
  return PNG.sync.read(await image.screenshot());
}

// The first and last lit pixels of the middle row, as shares of the width.
function litSpan({ data, width, height }) {
  const lit = [...Array(width).keys()].filter(x => data[4 * (width * (height >> 1) + x)] > 60);
  return [lit[0] / width, (lit.at(-1) + 1) / width];
}

test('the changes are listed, and names stay text', () => visit(async page => {
  assert.equal(await page.locator('h1').textContent(), `old.json and ${NAME}`);
  assert.ok((await page.locator('li').allTextContents()).includes(`emitter 0 "${ID}", Radius width: 10 -> 30`));
  assert.equal(await page.locator('script').count(), 0);
  assert.ok(!html.includes(scratch));
}));

test('both sides stand side by side, and play', () => visit(async page => {
  const images = await page.locator('main img').all();
  // They load lazily, and the first to arrive would move the other between two measurements.
  for (const image of images) await image.evaluate(element => element.decode());
  const [left, right] = await Promise.all(images.map(image => image.boundingBox()));
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
  for (const image of images) {
    const first = await shoot(image);
    let hasMoved = false;
    for (let tries = 0; tries < 50 && !hasMoved; tries++) hasMoved = !first.data.equals((await shoot(image)).data);
    assert.ok(hasMoved);
  }
}));

test('one camera keeps their sizes and places, and cuts neither off', () => visit(async page => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.reload();
  const [oldLeft, oldRight] = litSpan(await shoot(page.locator('main img').nth(0)));
  const [newLeft, newRight] = litSpan(await shoot(page.locator('main img').nth(1)));
  assert.ok(oldLeft > 0 && oldLeft < 0.1 && oldRight < newLeft && newRight > 0.9 && newRight < 1, `${[oldLeft, oldRight, newLeft, newRight]}`);
  assert.ok(Math.abs((newRight - newLeft) / (oldRight - oldLeft) - 3) < 0.2);
}));

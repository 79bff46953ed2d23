// nebula-inspect's gallery, in headless Chromium.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { launchChromium, withPage } from './browser-renderer.mjs';
import { ROOT, runTool, scratch } from './support.mjs';

const NAME = '<img src=x onerror="document.title=1">&amp;.json';
const TYPE = '</span><script>document.title=2</script>';
const browser = await launchChromium();
after(() => browser.close());

mkdirSync(`${scratch}/fx`);
copyFileSync(`${ROOT}/fixtures/effects/portal.json`, `${scratch}/fx/${NAME}`);
const initializers = [{ type: TYPE, properties: {} }, { type: 'BodySprite', properties: { texture: 'gone.png' } }];
writeFileSync(`${scratch}/fx/broken.json`, JSON.stringify({ emitters: [{ rate: {}, initializers, behaviours: [] }] }));
assert.throws(() => runTool('inspect', `${scratch}/fx`, '--html', `${scratch}/gallery.html`), { status: 1 });
const html = readFileSync(`${scratch}/gallery.html`, 'utf8');
const visit = use => withPage(browser, new Map([['/', ['text/html', html]]]), use);

test('names and messages stay text', () => visit(async page => {
  assert.deepEqual(await page.locator('h2').allTextContents(), [NAME, 'broken.json']);
  const findings = await page.locator('article').nth(1).innerText();
  assert.ok(findings.includes(TYPE) && findings.includes('asset-missing'), findings);
  assert.equal(await page.locator('script').count(), 0);
  assert.equal(await page.locator('img').count(), 1);
}));

test('the page names no local folder and needs no other file', () => visit(async page => {
  assert.ok(!html.includes(scratch));
  const requests = [];
  page.on('request', request => requests.push(request.url()));
  await page.reload();
  assert.deepEqual(requests.filter(url => !url.startsWith('data:')), [page.url()]);
}));

test('a preview shows the effect, and moves', () => visit(async page => {
  const shoot = async () => PNG.sync.read(await page.locator('img').screenshot()).data;
  await page.locator('img').evaluate(image => image.decode());
  const first = await shoot();
  assert.ok(first.filter((value, i) => i % 4 < 3 && value > 64).length > 1000);
  let hasMoved = false;
  for (let tries = 0; tries < 50 && !hasMoved; tries++) hasMoved = !first.equals(await shoot());
  assert.ok(hasMoved);
}));

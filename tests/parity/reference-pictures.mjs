// Chromium's pictures of an effect, for the tests to compare ours with. None of the product takes part in drawing
// them, so they are kept under the hash of all that does, and serve every preset and later runs.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { inspect } from 'node:util';
import { launchChromium, loadScene, renderScene } from './browser-renderer.mjs';
import { ROOT } from './support.mjs';

const FOLDER = join(ROOT, 'tests/node_modules/.cache/reference-pictures');
const RENDERER = readFileSync(new URL('browser-renderer.mjs', import.meta.url));

const browser = await launchChromium();
after(() => browser.close());

function keyOf({ routes, settings }) {
  // JSON would write Infinity as null, and -0 as 0.
  const text = inspect(settings, { depth: null, maxArrayLength: null, maxStringLength: null });
  const hash = createHash('sha256').update(browser.version()).update(RENDERER).update(text);
  for (const [route, [, body]] of routes) hash.update(`${route} ${body.length} `).update(body);
  return hash.digest('hex');
}

// Tests run side by side, so a file gets its name only when it is whole.
async function draw(scene, path) {
  const pictures = [];
  await renderScene(browser, scene, (_, png) => pictures.push(png.toString('base64')));
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(pictures));
  renameSync(`${path}.${process.pid}`, path);
}

// The PNG of each of `options.frames`.
export async function referencePictures(file, options) {
  const scene = loadScene(file, options);
  const path = join(FOLDER, `${keyOf(scene)}.json`);
  if (!existsSync(path)) await draw(scene, path);
  return JSON.parse(readFileSync(path, 'utf8')).map(png => Buffer.from(png, 'base64'));
}

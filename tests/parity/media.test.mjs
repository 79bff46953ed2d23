// Our decoders against Chromium's, on the files of tests/cli/media.py.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launchChromium, withPage } from './browser-renderer.mjs';
import { BUILD, ROOT, scratch } from './support.mjs';

execFileSync('python3', ['-B', `${ROOT}/tests/cli/media.py`, scratch]);
const filesIn = folder => readdirSync(folder).map(name => [name, readFileSync(`${folder}/${name}`)]);

const browser = await launchChromium();
after(() => browser.close());

function decode(bytes) {
  const output = execFileSync(`${BUILD}/tests/decode`, { input: bytes, stdio: 'pipe' });
  const end = output.indexOf('\n');
  return [Number(output.subarray(0, end)), new Uint8Array(output.subarray(end + 1))];
}

// Has `check` test each file. They share a page, which takes far longer to open than a file to decode.
function testEach(context, files, check) {
  assert.ok(files.length > 0);
  const routes = new Map(files.map(([, bytes], i) => [`/${i}`, ['application/octet-stream', bytes]]));
  routes.set('/', ['text/html', '<link rel="icon" href="data:,">']);
  return withPage(browser, routes, async page => {
    for (const [i, [name, bytes]] of files.entries()) await context.test(name, () => check(page, { name, bytes, url: `/${i}` }));
  });
}

// As three uploads a texture.
async function uploadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const gl = document.createElement('canvas').getContext('webgl2');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = new Uint8Array(4 * image.width * image.height);
  gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [image.width, [...pixels]];
}

async function decodeSound({ url, rate }) {
  const sound = await new OfflineAudioContext(1, 1, rate).decodeAudioData(await (await fetch(url)).arrayBuffer());
  return [...sound.getChannelData(0)];
}

// Chromium takes 16-bit channels, and the alpha of a turned image, through floats.
const ROUNDED_AS_FLOATS = ['deep.png', 'exif-6.png'];

const largestDifference = (ours, theirs) => theirs.reduce((most, value, i) => Math.max(most, Math.abs(value - (ours[i] ?? 0))), 0);

const IMAGES = [...filesIn(`${scratch}/images`), ...filesIn(`${ROOT}/fixtures/images`)];

test("images have Chromium's pixels", context => testEach(context, IMAGES, async (page, { name, bytes, url }) => {
  const [theirWidth, theirs] = await page.evaluate(uploadImage, url);
  const [width, ours] = decode(bytes);
  assert.deepEqual([width, ours.length], [theirWidth, theirs.length]);
  assert.ok(largestDifference(ours, theirs) <= (ROUNDED_AS_FLOATS.includes(name) ? 1 : 0), `off by ${largestDifference(ours, theirs)}`);
}));

test("sounds have Chromium's samples", context => testEach(context, filesIn(`${scratch}/sounds`), async (page, { name, bytes, url }) => {
  const theirs = await page.evaluate(decodeSound, { url, rate: name.endsWith('.opus') ? 48000 : 44100 });
  const ours = new Float32Array(decode(bytes)[1].buffer);
  // Chromium ends Vorbis 128 samples before the length that the file states.
  assert.equal(ours.length, theirs.length + (name.endsWith('.ogg') ? 128 : 0));
  assert.ok(largestDifference(ours, theirs) < 1e-3, `off by ${largestDifference(ours, theirs)}`);
}));

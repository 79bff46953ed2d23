// What nebula-optimize writes, beside its source, in stock three-nebula in Chromium.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { PNG } from 'pngjs';
import { measure } from './likeness.mjs';
import { referencePictures } from './reference-pictures.mjs';
import { needsOutsideData, readPng, realEffectsWithEmitters, ROOT, runTool, saved, scratch } from './support.mjs';

const UNSEEN_SEED = 77;
const OUTPUT = `${scratch}/optimized.embed.json`;

const reportOf = (tool, ...args) => JSON.parse(runTool(tool, ...args, '--json')).files[0];
const optimize = (file, ...flags) => reportOf('optimize', file, '--mode', 'embed', '-o', OUTPUT, ...flags);
const withLargeTextures = () => realEffectsWithEmitters().filter(file => reportOf('inspect', file, '--credits').assets.some(({ width }) => width >= 512));
const saving = reports => 1 - reports.reduce((sum, { textureBytes }) => sum + textureBytes.after, 0) / reports.reduce((sum, { textureBytes }) => sum + textureBytes.before, 0);

// The worst frame of the output against the source.
async function worstInBrowser(file, view) {
  const [expected, actual] = await Promise.all([file, OUTPUT].map(async effect => {
    const pictures = await referencePictures(effect, { seed: UNSEEN_SEED, background: '#000000', fov: 50, ...view });
    return pictures.map(readPng);
  }));
  const results = expected.map((frame, i) => measure(frame, actual[i], '#000000'));
  assert.ok(results.some(({ lit }) => lit > 50), `${basename(file)} shows nothing`);
  return Math.min(...results.map(({ overLit }) => overLit));
}

async function assertIdentical(file, view) {
  for (const look of ['sprite', 'gpu']) assert.equal(await worstInBrowser(file, { ...view, look }), Infinity, `${basename(file)}, ${look}`);
}

function chunk(type, ...numbers) {
  const bytes = Buffer.alloc(12 + 4 * numbers.length);
  bytes.writeUInt32BE(4 * numbers.length);
  bytes.write(type, 4);
  numbers.forEach((number, i) => bytes.writeUInt32BE(number, 8 + 4 * i));
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function texture(pixel, ...chunks) {
  const image = new PNG({ width: 32, height: 32 });
  for (let i = 0; i < 1024; i++) image.data.set(pixel(8 * (i % 32), i >> 5 << 3), 4 * i);
  const plain = PNG.sync.write(image, { deflateLevel: 0 });
  return `data:image/png;base64,${Buffer.concat([plain.subarray(0, 33), ...chunks, plain.subarray(33)]).toString('base64')}`;
}

const opaque = (x, y) => [x, y, x ^ y, 255];
const TEXTURES = {
  'colour under zero alpha': texture((x, y) => [x, y, 200, (x + y) % 24 === 0 ? 255 : 0]),
  'translucent colours': texture((x, y) => [x, 255 - x, 77, y]),
  'white with alpha': texture((x, y) => [255, 255, 255, x ^ y]),
  'the usual gamma': texture(opaque, chunk('gAMA', 45455)),
  'a linear gamma': texture(opaque, chunk('gAMA', 100000)),
  'a gamma with primaries': texture(opaque, chunk('gAMA', 45455), chunk('cHRM', 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)),
};

test('lossless textures give identical pictures in both renderers', async () => {
  const emitters = Object.values(TEXTURES).map((uri, i) => ({
    position: { x: 25 * (i % 3 - 1), y: i < 3 ? 15 : -15, z: 0 },
    rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.1 },
    initializers: [{ type: 'Texture', properties: { texture: uri } }, { type: 'Life', properties: { min: 0.15 } }],
    behaviours: [{ type: 'Color', properties: { colorA: '#ffffff', colorB: '#ffffff' } }],
  }));
  const file = saved('textures', { emitters });
  for (const { before, after: now } of optimize(file).textures) assert.ok(now.bytes < before.bytes);
  await assertIdentical(file, { size: [400, 300], eye: [0, 0, 70], lookAt: [0, 0, 0], frames: [20] });
});

const cameraOf = ({ judged: { view: { camera } } }) => ({ eye: camera.position, lookAt: camera.lookAt, near: camera.near });
const stepsAt = ({ judged }, ...shares) => shares.map(share => Math.ceil(share * judged.steps));

async function assertConfirmed(file) {
  const report = optimize(file, '--quality', 40, '--size', '512x512');
  const frames = [...new Set([2, 5, 12, ...stepsAt(report, 0.15, 0.3, 0.55, 0.9)])].sort((a, b) => a - b);
  const worst = await worstInBrowser(file, { size: [512, 512], ...cameraOf(report), frames });
  console.log(`${basename(file)}: ${report.judged.score} dB proved, ${worst.toFixed(1)} dB in Chromium`);
  assert.ok(worst >= 38, basename(file));
  return report;
}

test('Chromium confirms a quality within 2 dB', () => assertConfirmed(`${ROOT}/fixtures/effects/campfire.json`));

test('real effects save 35% with identical pictures', needsOutsideData, async () => {
  const reports = [];
  for (const file of withLargeTextures()) {
    // Only a search reports where and when the effect shows.
    const searched = optimize(file, '--quality', 20, '--size', 64);
    reports.push(optimize(file));
    await assertIdentical(file, { size: [256, 256], ...cameraOf(searched), frames: stepsAt(searched, 0.15, 0.55) });
  }
  assert.ok(saving(reports) >= 0.35, String(saving(reports)));
});

test('real effects save 85% at 40 dB', needsOutsideData, async () => {
  const reports = [];
  for (const file of withLargeTextures()) reports.push(await assertConfirmed(file));
  assert.ok(saving(reports) >= 0.85, String(saving(reports)));
});

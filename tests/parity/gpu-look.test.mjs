// nebula-step --look gpu against GPURenderer in Chromium: at least 73 dB over the frame, and 68 dB over lit pixels.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { frameName } from './browser-renderer.mjs';
import { compare, framed } from './compare-pictures.mjs';
import { measure } from './likeness.mjs';
import { ROOT, bakeSheet, needsOutsideData, ourEffects, readPng, realEffectsWithEmitters, runTool, saved, scratch } from './support.mjs';

const GPU = { look: 'gpu', isAlike: ({ frame, overLit }) => frame >= 73 && overLit >= 68 };
const framedPoints = file => framed(file, 'gpu', '320x240');

// Lopsided, lit to its edge, and clear in parts, so that a flip, a neighbouring tile and premultiplying all show.
function texture(width, height, blue = 40) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const [u, v] = [i % width / width, Math.floor(i / width) / height];
    png.data.set([255 * u, 255 * v * v, blue, u + v < 0.5 ? 0 : 200 * v], 4 * i);
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

const item = (type, properties) => ({ type, properties });
const ALPHA = item('Alpha', { alphaA: 0.9, alphaB: 0.1 });
const COLOR = item('Color', { colorA: '#ffffff', colorB: '#40c0ff' });
const SPIN = item('Rotate', { x: 0, y: 0, z: 3 });

function emitter(image, behaviours = [ALPHA, COLOR], { radius = [2, 9], every = 0.05, count = 2, box = 70, life = 0.7, material, ...rest } = {}) {
  return {
    rate: { particlesMin: count, particlesMax: count, perSecondMin: every, perSecondMax: every },
    initializers: [
      ...(image ? [item('Texture', { texture: image, materialProperties: material })] : []),
      item('Life', { min: life / 3, max: life }), item('Radius', { width: radius[0], height: radius[1] }),
      item('Position', { zoneType: 'BoxZone', width: box, height: box, depth: 40 }),
    ],
    behaviours, ...rest,
  };
}

const SQUARE = texture(64, 64);
const six = options => [0, 1, 2, 3, 4, 5].map(i => emitter(texture(32, 32, 50 * i), undefined, options(i)));
const CASES = {
  'a turned texture': [emitter(SQUARE, [ALPHA, COLOR, SPIN])],
  'materials are ignored': [{ blending: 'NormalBlending', opacity: 0.2 }, { visible: false }].map(material => emitter(SQUARE, [COLOR], { material })),
  'no Color': [emitter(SQUARE), emitter(SQUARE, [ALPHA])],
  'no texture': [emitter(SQUARE), emitter(null), emitter(texture(32, 32, 255))],
  'turning in an atlas that grows': [[64, 64], [75, 23], [20, 40], [30, 23], [16, 16]]
    .map(([width, height], i) => emitter(texture(width, height, 60 * i), [ALPHA, COLOR, SPIN], { every: [0.3, 0.05, 0.6, 0.2, 1][i] })),
  'an atlas that is drawn over': six(() => ({})),
  'children that join the atlas together': [emitter(texture(32, 32), undefined, {
    every: 0.3, count: 1, children: six(() => ({ box: 20, count: 1, every: 0.2 })).slice(1),
  })],
  'the smallest points': [emitter(SQUARE, [COLOR, item('Scale', { scaleA: 1, scaleB: 0 })], { radius: [-0.2, 0.4], count: 30 })],
  'the largest points': [emitter(SQUARE, undefined, { radius: [100, 400], count: 1, every: 0.2 })],
  'centres outside the view': [emitter(SQUARE, undefined, { radius: [10, 20], box: 200 })],
  'more than the buffer holds': [0.3, 0.7].map(life => emitter(SQUARE, undefined, { radius: [0.5, 1], count: 300, every: 0.03, life })),
};

for (const file of ourEffects()) {
  test(basename(file), async context => assert.ok(await compare(context, file, { ...GPU, ...framedPoints(file), seed: 3 })));
}

for (const [name, emitters] of Object.entries(CASES)) {
  test(name, async context => assert.ok(await compare(context, saved(name, { emitters }), { ...GPU, frames: [25, 70], background: '#182430' })));
}

test('other cameras', async context => {
  const file = saved('cameras', { emitters: CASES['a turned texture'] });
  for (const camera of [{ ortho: 120, eye: [50, 40, 30] }, { eye: [-20, 5, 9], lookAt: [9, 0, 0], fov: 90 }]) {
    assert.ok(await compare(context, file, { ...GPU, frames: [50], size: [201, 263], ...camera }));
  }
});

test('real effects', needsOutsideData, async context => {
  let drawn = 0;
  for (const file of realEffectsWithEmitters()) {
    await context.test(basename(file), async each => {
      drawn += await compare(each, file, { ...GPU, ...framedPoints(file), frames: [30, 120] });
    });
  }
  assert.ok(drawn >= 15);
});

function snapshot(file, ...flags) {
  runTool('step', file, '--png', scratch, '--size', '160x120', ...flags);
  return readPng(readFileSync(`${scratch}/${frameName(60)}`));
}

test('supersampling keeps the size of points', () => {
  const file = saved('supersampled', { emitters: CASES['a turned texture'] });
  const [plain, smooth] = [1, 3].map(samples => snapshot(file, '--look', 'gpu', '--supersample', samples));
  assert.ok(measure(plain, smooth, '#000000').overLit > 28);
});

test('emitters with a kind look as ever', () => {
  const file = `${ROOT}/fixtures/effects/star-fountain.json`;
  assert.deepEqual(snapshot(file, '--look', 'gpu').data, snapshot(file).data);
});

test('framing holds whole points at any size and field of view', () => {
  const file = saved('framed', { emitters: [emitter(SQUARE, [COLOR, SPIN], { radius: [8, 12], box: 40 })] });
  for (const flags of [['--size', '64x64'], ['--size', '400x300', '--fov', 20], ['--size', '96x96', '--ortho', 'auto', '--loop']]) {
    const { frames, camera, codes } = bakeSheet(file, '--look', 'gpu', '--frames', 8, ...flags);
    const margins = frames.flatMap(({ data, width, height }) => Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      return data[4 * i + 3] > 0 ? Math.min(x / width, y / height, 1 - (x + 1) / width, 1 - (y + 1) / height) : 1;
    }));
    const least = margins.reduce((a, b) => Math.min(a, b));
    assert.ok(least > 0 && least < 0.15, `${flags}: a margin of ${least}`);
    assert.ok(!codes.includes('clipped'));
    // The same camera, with a smaller picture, cuts off the points, which keep their size.
    assert.ok(bakeSheet(file, '--look', 'gpu', '--frames', 8, '--size', '32x32', ...camera).codes.includes('clipped'));
  }
});

test('emitters that GPURenderer cannot show are reported', () => {
  for (const name of ['no Color', 'no texture']) {
    const report = JSON.parse(runTool('step', saved(name, { emitters: CASES[name] }), '--png', scratch, '--look', 'gpu', '--json'));
    assert.deepEqual(report.files[0].diagnostics.filter(found => found.code === 'nothing-visible').map(found => found.pointer), ['/emitters/1']);
  }
  const imageless = emitter(null);
  imageless.initializers.push(item('Texture', {}));
  assert.throws(() => snapshot(saved('imageless', { emitters: [imageless] }), '--look', 'gpu'), ({ stderr }) => /GPURenderer throws/.test(stderr));
});

// What makes a flipbook usable, measured on its pixels.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { readEffect } from './browser-runtime.mjs';
import { ROOT, bakeSheet, effectsOfEveryKind, needsOutsideData, realEffects, saved } from './support.mjs';

const SMALL = ['--size', '128x128'];
const fixture = name => `${ROOT}/fixtures/effects/${name}.json`;

// The box of the pixels whose alpha is at least `level` in any frame.
function litBox(frames, level) {
  const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
  for (const { data, width } of frames) {
    for (let i = 0; i < data.length / 4; i++) {
      if (data[4 * i + 3] < level) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      [box.left, box.right, box.top, box.bottom] = [Math.min(box.left, x), Math.max(box.right, x), Math.min(box.top, y), Math.max(box.bottom, y)];
    }
  }
  return box;
}

function checkFraming(context, file, ...flags) {
  const { frames, codes } = bakeSheet(file, ...flags);
  const [{ width, height }, faint, plain] = [frames[0], litBox(frames, 1), litBox(frames, 4)];
  const fill = Math.max((plain.right - plain.left + 1) / width, (plain.bottom - plain.top + 1) / height);
  context.diagnostic(`${basename(file)} fills ${(100 * fill).toFixed(0)}%`);
  assert.ok(faint.left > 0 && faint.top > 0 && faint.right < width - 1 && faint.bottom < height - 1, `${file} is clipped`);
  assert.ok(fill >= 0.75, `${file} fills ${fill}`);
  assert.ok(!codes.includes('clipped'));
}

function change(from, to) {
  let sum = 0;
  for (let i = 0; i < from.data.length; i++) sum += Math.abs(from.data[i] - to.data[i]);
  return sum;
}

// The change from the last frame to the first, as a multiple of an ordinary frame's.
function seamOf(frames) {
  const ordinary = frames.slice(1).reduce((sum, frame, i) => sum + change(frames[i], frame), 0) / (frames.length - 1);
  return change(frames.at(-1), frames[0]) / Math.max(ordinary, 1);
}

function checkLoop(context, file, ...flags) {
  const { frames, meta, codes } = bakeSheet(file, '--loop', '--alpha', 'premultiplied', ...SMALL, ...flags);
  assert.equal(meta.loop, !codes.includes('cannot-loop'));
  if (!meta.loop) return false;
  context.diagnostic(`${basename(file)} has a seam of ${seamOf(frames).toFixed(2)}`);
  assert.ok(seamOf(frames) <= 1.3, `${file}: ${seamOf(frames)}`);
  return true;
}

const light = frames => frames.reduce((sum, { data }) => sum + data.reduce((all, value, i) => all + (i % 4 < 3 ? value : 0), 0), 0);

test('automatic framing fills the cell and does not clip', context => {
  for (const file of effectsOfEveryKind()) checkFraming(context, file, ...SMALL);
  checkFraming(context, fixture('portal'), '--size', '96x200', '--ortho', 'auto', '--frames', 12);
  checkFraming(context, fixture('explosion'), '--size', '200x96', '--fov', 90, '--frames', 12);
});

test('a loop has no seam, where the same frames unlooped do', context => {
  for (const file of effectsOfEveryKind()) assert.ok(checkLoop(context, file));
  assert.ok(checkLoop(context, fixture('campfire'), '--frames', 12, '--fps', 24));
  assert.ok(seamOf(bakeSheet(fixture('campfire'), '--alpha', 'premultiplied', ...SMALL).frames) > 1.3);
});

test('a slow pulse loops on a whole number of beats, with its seam between them', context => {
  const [fire] = readEffect(fixture('explosion')).emitters.slice(1);
  for (const interval of [0.5, 1.5, 5]) {
    const rate = { particlesMin: 9, perSecondMin: interval };
    const file = saved(`pulse-${interval}`, { emitters: [{ ...fire, totalEmitTimes: null, rate }] });
    assert.ok(checkLoop(context, file));
    const { frames, meta } = bakeSheet(file, '--loop', '--size', 16);
    const beats = frames.length / meta.frameRate / interval;
    assert.ok(Math.abs(beats - Math.round(beats)) < 0.05, `${beats}`);
  }
  assert.ok(!checkLoop(context, fixture('explosion'), '--start', 0.5));
});

test('a loop is as bright as the effect', () => {
  const plain = bakeSheet(fixture('portal'), '--alpha', 'premultiplied', ...SMALL, '--frames', 20);
  const looped = bakeSheet(fixture('portal'), '--alpha', 'premultiplied', ...SMALL, '--frames', 20, '--loop', ...plain.camera);
  assert.ok(Math.abs(light(looped.frames) / light(plain.frames) - 1) < 0.05);
});

test('real effects are framed, and loop or say why not', needsOutsideData, async context => {
  let loops = 0;
  // Two of them have nothing to draw, in the browser either.
  for (const file of realEffects().filter(name => !/texture-atlas-disposal|shimmering-sphere/.test(name))) {
    await context.test(basename(file), each => {
      checkFraming(each, file, ...SMALL);
      loops += checkLoop(each, file);
    });
  }
  assert.ok(loops >= 10);
});

// Compares the sheet over a background with the effect drawn on that background, pixel by pixel.
function errorsOver(background, file, flags, blend) {
  const { frames, camera, meta } = bakeSheet(file, ...SMALL, '--frames', 6, ...flags);
  const direct = bakeSheet(file, ...SMALL, '--frames', 6, ...camera, '--background', `rgb(${background})`).frames;
  const errors = frames.flatMap(({ data }, frame) => Array.from({ length: data.length / 4 }, (_, i) => Math.max(
    ...background.map((under, part) => Math.abs(Math.min(255, blend(data[4 * i + part], data[4 * i + 3] / 255, under)) - direct[frame].data[4 * i + part])))));
  return { meta, worst: errors.reduce((a, b) => Math.max(a, b)), mean: errors.reduce((a, b) => a + b) / errors.length };
}

test('added light is right to one level on any background', () => {
  const { meta, worst } = errorsOver([20, 70, 160], fixture('portal'), [], (colour, alpha, under) => under + colour * alpha);
  assert.deepEqual([meta.blendMode, meta.alpha, worst <= 1], ['add', 'straight', true]);
});

test('a premultiplied sheet holds light and smoke together', () => {
  const { meta, mean } = errorsOver([20, 70, 160], fixture('explosion'), ['--alpha', 'premultiplied'],
    (colour, alpha, under) => colour + under * (1 - alpha));
  assert.deepEqual([meta.blendMode, meta.alpha], ['normal', 'premultiplied']);
  // The browser rounds after each sprite, so faint layers differ a little from one background to another.
  assert.ok(mean < 0.5, `${mean}`);
});

test('clear pixels beside light have its colour, so filtering draws no dark fringe', () => {
  let borders = 0;
  for (const { data } of bakeSheet(fixture('fireworks'), ...SMALL, '--frames', 2).frames) {
    for (let i = 0; i + 4 < data.length; i += 4) {
      if ((data[i + 3] === 0) === (data[i + 7] === 0)) continue;
      assert.deepEqual([Math.max(...data.subarray(i, i + 3)), Math.max(...data.subarray(i + 4, i + 7))], [255, 255]);
      borders++;
    }
  }
  assert.ok(borders > 100);
});

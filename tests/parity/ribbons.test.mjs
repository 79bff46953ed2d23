// Ribbons beside three-nebula's RibbonRenderer, in headless Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { frameName } from './browser-renderer.mjs';
import { measure } from './likeness.mjs';
import { referencePictures } from './reference-pictures.mjs';
import { ROOT, runTool, saved, scratch } from './support.mjs';

const VIEW = { seed: 1, frames: [40, 100], size: [320, 240], eye: [20, 30, 130], lookAt: [0, 0, 0], fov: 50, background: '#102030' };

const fixture = name => JSON.parse(readFileSync(`${ROOT}/fixtures/effects/${name}.json`));
const item = (type, properties) => ({ type, properties });

function checkers() {
  const image = new PNG({ width: 32, height: 16 });
  for (let i = 0; i < 32 * 16; i++) image.data.set([8 * (i % 32), i < 256 ? 255 : 60, (i >> 2) % 2 * 255, 255 - 6 * (i >> 5)], 4 * i);
  return `data:image/png;base64,${PNG.sync.write(image).toString('base64')}`;
}

// A spray whose points scatter, so that the strip folds over itself and turns its back.
const spray = {
  emitters: [{
    rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.08, perSecondMax: 0.08 },
    position: { x: -50, y: -20, z: 0 },
    initializers: [item('Life', { min: 1.5 }), item('RadialVelocity', { radius: 90, x: 1, y: 0.6, z: 0.3, theta: 14 })],
    behaviours: [item('Color', { colorA: '#ffc040', colorB: '#2060ff' }), item('Alpha', { alphaA: 0.9, alphaB: 0.3 }),
      item('Scale', { scaleA: 0.3, scaleB: 1.2 })],
  }],
};

// The browser's renderer takes every emitter. A lone parent is one point, which draws nothing.
async function compare(context, effect, ribbon, changes = {}) {
  const withRibbon = emitter => ({ ...emitter, renderers: [{ type: 'ribbon', ...ribbon }], children: (emitter.children ?? []).map(withRibbon) });
  const file = saved('ribbon', { emitters: effect.emitters.map(withRibbon) });
  const options = { ...VIEW, ...changes, ribbon };
  runTool('step', file, '--png', scratch, '--at', options.frames, '--size', options.size.join('x'), `--camera=${options.eye}`,
    '--background', options.background, ...(options.ortho ? ['--ortho', options.ortho] : []));
  const theirs = await referencePictures(saved('stock', effect), options);
  options.frames.forEach((frame, i) => {
    const ours = PNG.sync.read(readFileSync(`${scratch}/${frameName(frame)}`));
    const result = measure(PNG.sync.read(theirs[i]), ours, options.background);
    const figures = `step ${frame}: ${result.frame.toFixed(1)} dB, and ${result.overLit.toFixed(1)} dB over ${result.lit} lit pixels`;
    context.diagnostic(figures);
    assert.ok(result.lit > 100 && result.frame >= 40 && result.overLit >= 40, figures);
  });
}

for (const [name, ribbon, changes] of [
  ['the defaults', {}],
  ['a hard edge, painted over', { softEdge: false, blending: 'NormalBlending', smoothing: 1 }],
  ['no blending, with depth', { blending: 'NoBlending', depthWrite: true, smoothing: 5 }],
  ['a stretched texture', { texture: checkers(), width: 30 }],
  ['a tiled texture', { texture: checkers(), uv: 'tile', softEdge: false, blending: 'NormalBlending' }],
  ['an orthographic camera', {}, { ortho: 150 }],
  ['a strip that passes the camera', { width: 8 }, { eye: [22, 24, 24] }],
]) test(name, context => compare(context, spray, ribbon, changes));

for (const name of ['ribbon-follows', 'ribbon-stays']) test(name, context => compare(context, fixture(name), { width: 10 }));

test('a child that outlives its parent', async context => {
  const [parent] = fixture('ribbon-follows').emitters;
  const short = { ...parent, initializers: [item('Life', { min: 0.6 }), ...parent.initializers.slice(1)] };
  await compare(context, { emitters: [short] }, { width: 10 }, { frames: [60] });
});

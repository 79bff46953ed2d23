// nebula-step --target 10.0.3 --three 150 against those releases in Chromium: at least 45 dB over lit pixels.
// 10.0.3 has no seed, so its effects hold no chance. Each is also drawn without the release that it is about,
// and must then be far from the browser's picture.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OLD } from './browser-renderer.mjs';
import { compare, framed } from './compare-pictures.mjs';
import { COLOURED, GREY_ON_BLACK, MATERIALS } from './materials.mjs';
import { ROOT, saved } from './support.mjs';

const VIEW = { frames: [25, 70], size: [200, 150], background: '#304860', isAlike: ({ overLit }) => overLit >= 45 };
const OLD_THREE = { three: OLD.three };
const OLD_NEBULA = { threeNebula: OLD.threeNebula };

const item = (type, properties) => ({ type, properties });
const sprite = (materialProperties, texture = COLOURED) => item('Texture', { texture, materialProperties });
const ALPHA = item('Alpha', { alphaA: 0.9, alphaB: 0.2 });
const FIRE = item('Color', { colorA: '#ff8020', colorB: '#804020' });
const ICE = item('Color', { colorA: '#40c0ff', colorB: '#2040a0' });
const SPIN = item('Rotate', { x: 0, y: 0, z: 3 });
const NORMAL = { blending: 'NormalBlending' };

// A row of sprites that drifts to the right.
function stream(initializers, behaviours, { x = -40, y = 0, z = 0, every = 0.1, ...rest } = {}) {
  return {
    rate: { particlesMin: 1, particlesMax: 1, perSecondMin: every, perSecondMax: every },
    position: { x, y, z },
    initializers: [...initializers, item('Life', { min: 1, max: 1 }), item('Radius', { width: 22, height: 22 }),
      item('VectorVelocity', { x: 80, y: 9, z: 0, theta: 0 })],
    behaviours, ...rest,
  };
}

const rows = (materials, behaviours) => materials.map((material, i) => stream([sprite(material)], behaviours, { y: 25 * i - 28, z: i }));
const sphere = (x, y, z, radius) => ({ x, y, z, radius });

const OF_THREE = {
  'an orange fire': [stream([sprite({}, GREY_ON_BLACK)], [ALPHA, FIRE, item('Scale', { scaleA: 1.5, scaleB: 0.8 })], { every: 0.02 })],
  'painted sprites and squares': [stream([sprite(NORMAL)], [ALPHA, FIRE], { y: 15 }), stream([], [ALPHA, ICE], { y: -20, z: 1 })],
  'the colours of materials': rows([{ color: 0x80c040 }, { color: 'teal', ...NORMAL }, { color: 'hsl(280, 60%, 55%)', opacity: 0.7 }], []),
  'modes that later need premultiplying': rows([{ blending: 'MultiplyBlending' }, { blending: 'SubtractiveBlending' },
    { blending: 'MultiplyBlending', premultipliedAlpha: true }], [ALPHA, FIRE]),
  'opaque sprites and the alpha test': rows([{ ...NORMAL, transparent: false }, { ...NORMAL, alphaTest: 0.4 }], [FIRE]),
};

const OF_THREE_NEBULA = {
  'sprites do not turn': [stream([sprite()], [ALPHA, FIRE, SPIN], { y: 15 }), stream([sprite({ color: 'white' })], [SPIN], { y: -20, z: 1 })],
  'a material keeps its rotation': [stream([sprite({ rotation: 0.6 })], [ALPHA, FIRE])],
  'damping is ignored': [stream([sprite()], [ALPHA, FIRE], { damping: 0.08 })],
  'children are ignored': [stream([sprite()], [ALPHA, FIRE], { children: [stream([], [ALPHA, ICE], { every: 0.2 })] })],
  'a sphere is at x, x, x': [stream([sprite(), item('Position', { zoneType: 'SphereZone', ...sphere(10, -25, 0, 0) })], [ALPHA, FIRE])],
  'so is a sphere that bounces': [stream([sprite()], [ALPHA, FIRE,
    item('CrossZone', { zoneType: 'SphereZone', zoneParams: sphere(-20, 0, 0, 62), crossType: 'bound' })])],
  'an emitter with a texture comes last': [stream([sprite(NORMAL)], [FIRE]), stream([], [ICE], { y: 6 })],
  'an initializer with a texture comes last': [stream([sprite(), item('Texture', { materialProperties: NORMAL })], [ALPHA, FIRE])],
  ...Object.fromEntries([['no x', {}], ['"same"', { x: 'same' }]].map(([name, axes]) => [`Rotate with ${name} does nothing`,
    [stream([sprite()], [ALPHA, FIRE], { emitterBehaviours: [item('Force', { fx: 0, fy: 0, fz: 0.02 }), item('Rotate', axes)] })]])),
};

for (const [cases, unlike] of [[OF_THREE, OLD_NEBULA], [OF_THREE_NEBULA, OLD_THREE]]) {
  for (const [name, emitters] of Object.entries(cases)) {
    test(name, async context => assert.ok(await compare(context, saved(name, { emitters }), { ...VIEW, target: OLD, unlike })));
  }
}

test('the fire is another with no target', async context => {
  const file = saved('fire on black', { emitters: OF_THREE['an orange fire'] });
  assert.ok(await compare(context, file, { ...VIEW, background: '#000000', target: OLD, unlike: {} }));
});

test('GPURenderer does not turn points', async context => {
  const file = saved('points', { emitters: [stream([sprite()], [ALPHA, FIRE, SPIN, item('Scale', { scaleA: 0.5, scaleB: 0.6 })])] });
  assert.ok(await compare(context, file, { ...VIEW, look: 'gpu', target: OLD, unlike: {} }));
});

test('the old three-nebula on the new three', async context => {
  const file = saved('mixed', { emitters: OF_THREE_NEBULA['sprites do not turn'] });
  assert.ok(await compare(context, file, { ...VIEW, target: OLD_NEBULA, unlike: OLD }));
});

// 13.3.0 has a seed, so it can hold the old three's colours on effects with chance in them.
test('the new three-nebula on the old three', async context => {
  const campfire = `${ROOT}/fixtures/effects/campfire.json`;
  const options = { ...VIEW, target: OLD_THREE, unlike: {} };
  assert.ok(await compare(context, campfire, { ...options, ...framed(campfire) }));
  for (const name of ['CSS colours', 'premultiplied']) assert.ok(await compare(context, saved(name, { emitters: MATERIALS[name] }), options));
});

test('a ribbon on the old three', async context => {
  const [ribbon, emitter] = [{ width: 20 }, stream([], [ALPHA, FIRE])];
  const file = saved('ribbon', { emitters: [{ ...emitter, renderers: [{ type: 'ribbon', ...ribbon }] }] });
  const browserFile = saved('stock', { emitters: [emitter] });
  assert.ok(await compare(context, file, { ...VIEW, ribbon, browserFile, target: OLD_THREE, unlike: {} }));
});

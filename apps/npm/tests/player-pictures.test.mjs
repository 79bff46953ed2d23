// The player against nebula-step and against stock three-nebula: at least 45 dB over the pixels that either lit.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COLOURED, GREY_ON_BLACK, MATERIALS } from '../../../tests/parity/materials.mjs';
import { needsOutsideData, realEffectsWithEmitters, saved } from '../../../tests/parity/support.mjs';
import { CAMPFIRE, folderWith, ROOT, runTool } from '../../web/tests/support.mjs';
import { CAMPFIRE_TEXT } from './apps.mjs';
import { item } from './player/effects.mjs';
import { decoded, expectSame, likenesses, openPlayer } from './player/page.mjs';

const STEPS = [20, 60, 130];
const filesIn = (folder, pattern) => readdirSync(folder).filter(name => pattern.test(name)).map(name => join(folder, name));

// Returns how many showed anything.
async function expectAlike(stage, cases) {
  let [drawn, worst] = [0, Infinity];
  for (const [name, file, options] of cases) {
    const results = await likenesses(stage, file, { steps: STEPS, ...options });
    for (const { step, overLit } of results) expect.soft(overLit, `${name} at step ${step}`).toBeGreaterThanOrEqual(45);
    worst = Math.min(worst, ...results.map(({ overLit }) => overLit));
    drawn += results.some(({ lit }) => lit > 50);
  }
  console.log(`${expect.getState().currentTestName}: ${worst.toFixed(1)} dB at worst`);
  expect(stage.complaints).toEqual([]);
  return drawn;
}

const named = (files, options) => files.map(file => [basename(file), file, options?.(file)]);
const inline = (effects, options) => Object.entries(effects).map(([name, emitters]) => [name, saved(name, { emitters }), options]);

function bundled(file) {
  const served = join(folderWith(), 'fx.nebula');
  runTool('pack', file, '-o', served);
  return { served };
}

test('every fixture', async () => {
  const files = [...filesIn(join(ROOT, 'fixtures/effects'), /\.js(on)?$/), join(ROOT, 'fixtures/golden/every-module.json')];
  expect(await expectAlike(await openPlayer(), named(files))).toBe(files.length);
});

test('every material, on a coloured background', async () => {
  const cases = inline(MATERIALS, { steps: [50, 70], background: '#304860', flags: [] });
  expect(await expectAlike(await openPlayer(), cases)).toBe(cases.length);
});

describe.skipIf(needsOutsideData.skip)('the corpus', () => {
  test("three-nebula's", async () => {
    expect(await expectAlike(await openPlayer(), named(realEffectsWithEmitters()))).toBeGreaterThanOrEqual(20);
  });

  // The tools search for a Lempo file's images, and a page cannot.
  test("Lempo's, as bundles", async () => {
    const files = filesIn(join(process.env.NEBULA_OUTSIDE_DATA, 'corpus/lempo'), /json$/);
    expect(await expectAlike(await openPlayer(), named(files, bundled))).toBeGreaterThanOrEqual(13);
  });
});

const range = (min, max) => ({ type: 'Range', min, max });
const flat = (rest, spawn) => ({
  kind: 'modules', texture: COLOURED, ...rest,
  spawn: [{ type: 'RateSpawn', rate: 60, lifetime: 1, rotation: range(0, 360), position: { type: 'CircleArea', centerX: 0, centerY: 0, radius: 70 }, ...spawn }],
});
const strip = renderer => ({
  rate: { particlesMin: 1, particlesMax: 1, perSecondMin: 0.1 },
  initializers: [item('Life', { min: 1 }), item('RadialVelocity', { radius: 60, x: 0, y: 1, z: 0, theta: 50 })],
  behaviours: [item('Color', { colorA: '#ffe0c0', colorB: '#4080ff' }), item('Gravity', { gravity: 1 })],
  renderers: [{ width: 8, ...renderer }],
});

test('atlas frames, blend modes and strips', async () => {
  const frames = Array.from({ length: 25 }, (_, i) => [12 * (i % 5), 12 * Math.floor(i / 5), 12, 8 + i % 4]);
  const cases = inline({
    'more frames than a call has textures': [flat({ frames, size: [24, 24] }, { textureIndex: range(0, 25) })],
    ...Object.fromEntries(['Additive', 'Subtract', 'Multiply', 'Screen'].map(blendMode => [blendMode, [flat({ blendMode }, { rate: 4 })]])),
    'a tiled trail': [strip({ type: 'trail', texture: COLOURED, uv: 'tile', trailLength: 5, sampleInterval: 0.1 })],
    'a painted trail': [strip({ type: 'trail', blending: 'NormalBlending', softEdge: true })],
    'a textured ribbon': [strip({ type: 'ribbon', texture: GREY_ON_BLACK })],
    '2D among 3D': [flat({ size: [9, 9] }), strip({ type: 'trail' })],
  }, { steps: [50, 70], background: '#304860' });
  expect(await expectAlike(await openPlayer(), cases)).toBe(cases.length);
});

test("Lempo's Overlay, over what is darker than half", async () => {
  const states = ['birth', 'death'].map(role => ({ role, duration: 0.5, shape: 'square', appearance: { size: 20, color: '#c08040' } }));
  const file = saved('overlay', { version: '1.2', type: '2d', emitter: { flow: 1, blendingMode: 'Overlay' }, states });
  expect(await expectAlike(await openPlayer(), [['Overlay', file, { steps: [70, 80], background: '#304860' }]])).toBe(1);
});

describe('releases of three.js', () => {
  const everyKind = flags => named(['campfire', 'galaxy', 'fireworks-trails'].map(name => join(ROOT, `fixtures/effects/${name}.json`)),
    () => ({ steps: [60, 130], flags: ['--camera', 'auto', ...flags] }));

  test('the newest', async () => expect(await expectAlike(await openPlayer('three-newest'), everyKind([]))).toBe(3));

  test('r150 has the colours of r150', async () => {
    expect(await expectAlike(await openPlayer('three-150'), everyKind(['--three', '150']))).toBe(3);
  });

  test('three: 150 keeps those colours on a new one', async () => {
    const options = { flags: ['--three', '150'], load: { three: 150 } };
    const cases = [['campfire', CAMPFIRE, options], ...inline({ 'CSS colours': MATERIALS['CSS colours'] }, options)];
    expect(await expectAlike(await openPlayer(), cases)).toBe(2);
  });
});

// Each is called in the page, with one scene and then with the other.
const PAGES = {
  'fog': scene => (scene.fog = new THREE.Fog('#203040', 100, 220)),
  'tone mapping': () => Object.assign(renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 1.5 }),
  'a wall through the middle': scene => {
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(60, 300), new THREE.MeshBasicMaterial({ color: 'teal' })).rotateY(0.6));
  },
  'a clipping plane': () => (renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 5)]),
  'a transparent canvas': () => renderer.setClearAlpha(0),
};

describe.each(['three', 'three-150'])('beside stock three-nebula on %s', three => {
  test.each(Object.keys(PAGES))('with %s', async name => {
    const { page } = await openPlayer(three);
    await page.evaluate(`globalThis.arrange = ${PAGES[name]}; 0`);
    const [ours, theirs] = await page.evaluate(async effect => {
      await setUp({ eye: [0, 40, 150], lookAt: [0, 40, 0] });
      const other = await stock(effect, 5);
      [scene, other.scene].forEach(each => globalThis.arrange(each));
      player.play(await player.load(effect), { seed: 5 });
      player.step(70);
      for (let step = 0; step < 70; step++) other.system.update();
      // The first picture tells the player whether the target is opaque.
      capture();
      return [capture(), (renderer.render(other.scene, camera), readPixels())];
    }, JSON.parse(CAMPFIRE_TEXT));
    expectSame(ours, theirs);
    // r150 adds the square of alpha.
    const alphaOf = picture => decoded(picture).data.filter((_, i) => i % 4 === 3);
    const [mine, stocks] = [alphaOf(ours), alphaOf(theirs)];
    if (three === 'three' && name === 'a transparent canvas') expect(mine.filter((alpha, i) => Math.abs(alpha - stocks[i]) > 4)).toHaveLength(0);
  });
});

test('a run that moves and turns agrees with a moved emitter of three-nebula', async () => {
  const effect = JSON.parse(readFileSync(join(ROOT, 'fixtures/effects/fireworks.json'), 'utf8'));
  effect.emitters.length = 1;
  delete effect.emitters[0].position;
  // three-nebula does not turn a zone.
  effect.emitters[0].initializers = effect.emitters[0].initializers.filter(({ type }) => type !== 'Position');
  const { page } = await openPlayer();
  const [ours, theirs, unmoved] = await page.evaluate(async effect => {
    await setUp({ eye: [0, 100, 500], lookAt: [0, 100, 0], size: [320, 240] });
    const other = await stock(effect, 5);
    const hand = new THREE.Object3D();
    const loaded = await player.load(effect);
    const run = player.play(loaded, { seed: 5, follow: hand });
    for (let step = 0; step < 150; step++) {
      hand.position.set(step - 60, 20, step / 2);
      hand.rotation.set(0.2, step / 100, step / 300);
      other.system.emitters[0].setPosition(hand.position).setRotation(hand.rotation);
      other.system.update();
      player.step();
    }
    const pictures = [capture(), (renderer.render(other.scene, camera), readPixels())];
    run.dispose();
    player.play(loaded, { seed: 5 }).seek(2.505);
    return [...pictures, capture()];
  }, effect);
  expectSame(ours, theirs);
  expect(unmoved.data).not.toBe(ours.data);
});

// nebula-step against Chromium, live: at least 50 dB over the frame, and 45 dB over the pixels that either lit.
// With $NEBULA_KEEP_PICTURES set to a folder, both pictures of each comparison are saved there.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { frameName, launchChromium, renderInBrowser } from './browser-renderer.mjs';
import { readEffect } from './browser-runtime.mjs';
import { isAlike, measure } from './likeness.mjs';
import { MATERIALS } from './materials.mjs';
import { needsOutsideData, ourEffects, realEffects, runTool, saved, scratch } from './support.mjs';

const USUAL = { seed: 1, frames: [30, 60, 120], size: [320, 240], eye: [0, 0, 100], lookAt: [0, 0, 0], fov: 50, background: '#000000' };
const browser = await launchChromium();
after(() => browser.close());

// Returns whether anything was drawn.
async function compare(context, file, changes = {}) {
  const options = { ...USUAL, ...changes };
  runTool('step', file, '--png', scratch, '--at', options.frames, '--seed', options.seed, '--size', options.size.join('x'),
    `--camera=${options.eye}`, `--look-at=${options.lookAt}`, '--background', options.background, '--near', options.near ?? 1,
    ...(options.ortho ? ['--ortho', options.ortho] : ['--fov', options.fov]));
  const results = [];
  await renderInBrowser(browser, file, options, (frame, theirs) => {
    const ours = readFileSync(`${scratch}/${frameName(frame)}`);
    results.push(measure(PNG.sync.read(theirs), PNG.sync.read(ours), options.background));
    const kept = process.env.NEBULA_KEEP_PICTURES && `${process.env.NEBULA_KEEP_PICTURES}/${basename(file, '.json')}-${frame}`;
    if (kept) Object.entries({ theirs, ours }).forEach(([side, png]) => writeFileSync(`${kept}-${side}.png`, png));
  });
  const [frame, overLit] = ['frame', 'overLit'].map(key => Math.min(...results.map(result => result[key])));
  const figures = `${basename(file)}: ${frame.toFixed(1)} dB, and ${overLit.toFixed(1)} dB over lit pixels`;
  context.diagnostic(figures);
  assert.ok(isAlike({ frame, overLit }), figures);
  return results.some(result => result.lit > 0);
}

// Where nebula-step would put the camera, so that the whole effect is compared.
function framed(file) {
  const report = JSON.parse(runTool('step', file, '--png', scratch, '--at', USUAL.frames, '--camera', 'auto', '--size', '32x24', '--json'));
  const flags = report.files[0].snapshots.camera;
  const [eye, lookAt] = [...flags.matchAll(/=(\S+)/g)].map(match => match[1].split(',').map(Number));
  return { eye, lookAt, near: Number(/--near (\S+)/.exec(flags)?.[1] ?? 1) };
}

for (const file of ourEffects()) {
  test(basename(file), async context => assert.ok(await compare(context, file, { ...framed(file), seed: 3 })));
}

for (const [name, emitters] of Object.entries(MATERIALS)) {
  test(name, async context => assert.ok(await compare(context, saved(name, { emitters }), { frames: [50, 70], background: '#304860' })));
}

test('other cameras', async context => {
  const file = saved('cameras', { emitters: MATERIALS['ties in depth'] });
  for (const camera of [{ ortho: 90 }, { ortho: 120, eye: [50, 40, 30] }, { eye: [0, 60, 0], fov: 90 }, { eye: [-20, 5, 9], lookAt: [9, 0, 0] }]) {
    assert.ok(await compare(context, file, { frames: [50], size: [201, 263], ...camera }));
  }
});

test('real effects', needsOutsideData, async context => {
  let drawn = 0;
  for (const file of realEffects()) {
    const effect = readEffect(file);
    if ((effect.particleSystemState ?? effect).emitters.length === 0) continue;
    await context.test(basename(file), async each => {
      drawn += await compare(each, file, framed(file));
      await compare(each, file, { frames: [60] });
    });
  }
  assert.ok(drawn >= 20);
});

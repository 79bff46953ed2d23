// nebula-step against Chromium: at least 50 dB over the frame, and 45 dB over the pixels that either lit.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { compare, framed } from './compare-pictures.mjs';
import { MATERIALS } from './materials.mjs';
import { needsOutsideData, ourEffects, realEffectsWithEmitters, saved } from './support.mjs';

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
  for (const file of realEffectsWithEmitters()) {
    await context.test(basename(file), async each => {
      drawn += await compare(each, file, framed(file));
      await compare(each, file, { frames: [60] });
    });
  }
  assert.ok(drawn >= 20);
});

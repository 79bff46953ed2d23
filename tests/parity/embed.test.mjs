import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readEffect, simulate } from './browser-runtime.mjs';
import { needsOutsideData, ourEffects, realEffects, runTool, scratch } from './support.mjs';

async function compareEmbedded(files) {
  let particles = 0;
  for (const file of files) {
    runTool('pack', file, '-o', `${scratch}/packed.nebula`);
    const embedded = JSON.parse(runTool('export', `${scratch}/packed.nebula`, '--mode', 'embed', '-o', '-'));
    const expected = await simulate(readEffect(file), { steps: [1, 30, 90] });
    assert.deepEqual(await simulate(embedded, { steps: [1, 30, 90] }), expected, file);
    particles += expected.at(-1).particles.length;
  }
  assert.ok(particles > 100);
}

test('embedded, our effects give the same particles in three-nebula', () => compareEmbedded(ourEffects()));
test('embedded, real effects give the same particles', needsOutsideData, () => compareEmbedded(realEffects()));

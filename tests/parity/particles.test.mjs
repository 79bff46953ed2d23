// nebula-step against three-nebula, live: equal counts and identities, and every field within 1e-9.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FIELDS, readEffect, simulate } from './browser-runtime.mjs';
import { generateEffect } from './generate.mjs';
import { ROOT, needsOutsideData, ourEffects, realEffects, runTool, saved } from './support.mjs';

const TOLERANCE = 1e-9;
const IDENTITY_FIELDS = 3;
const GENERATED = Number(process.env.NEBULA_GENERATED_EFFECTS ?? 250);

// three-nebula warns on every visit to a zone that does not support a crossing.
console.warn = () => {};

function assertRecordMatches(actual, expected, where) {
  assert.equal(actual.length, FIELDS.length);
  expected.forEach((value, column) => {
    // NaN and Infinity are null in a dump.
    const [want, got] = [typeof value === 'number' && !Number.isFinite(value) ? null : value, actual[column]];
    const isNear = column >= IDENTITY_FIELDS && want !== null && got !== null &&
      Math.abs(want - got) <= TOLERANCE * Math.max(1, Math.abs(want));
    if (want !== got && !isNear) {
      assert.fail(`${where}, particle ${expected.slice(0, IDENTITY_FIELDS)}: ${FIELDS[column]} is ${got}, not ${want}`);
    }
  });
}

// Returns how many records were compared.
async function compare(file, { seed = 1, dt = 0.0167, steps }) {
  const expected = await simulate(readEffect(file), { seed, dt, steps });
  const dump = runTool('step', file, `--seed=${seed}`, '--dt', dt, '--at', steps, '--dump', '-', '-q');
  const actual = dump.trimEnd().split('\n').map(line => JSON.parse(line));
  assert.deepEqual(actual.map(line => [line.step, line.fields, line.particles.length]),
    expected.map(line => [line.step, FIELDS, line.particles.length]), file);
  expected.forEach(({ step, particles }, line) => {
    particles.forEach((record, row) => assertRecordMatches(actual[line].particles[row], record, `${file}, step ${step}`));
  });
  return expected.reduce((sum, line) => sum + line.particles.length, 0);
}

async function compareAll(files, options) {
  let records = 0;
  for (const file of files) records += await compare(file, options);
  assert.ok(records > 100 * files.length, `only ${records} records were compared`);
}

test('our effects', () => compareAll(ourEffects(), { steps: [1, 30, 120, 300] }));

test('the effects and steps of the golden digests', async () => {
  for (const line of readFileSync(`${ROOT}/fixtures/golden/digests.tsv`, 'utf8').trimEnd().split('\n')) {
    const [name, step] = line.split('\t');
    assert.ok(await compare(`${ROOT}/fixtures/${name}`, { steps: [Number(step)] }) > 0);
  }
});

test('real effects', needsOutsideData, () => compareAll(realEffects(), { seed: 7, steps: [1, 30, 120, 300] }));

test('the benchmark effects, which span many batches and threads', () => compareAll(
  ['fountain-10k', 'curl-10k'].map(name => `${ROOT}/tests/bench/effects/${name}.json`), { steps: [40, 110] }));

test('the instance cap', async () => {
  const [parent] = readEffect(`${ROOT}/fixtures/effects/fireworks.json`).emitters;
  parent.rate = { particlesMin: 150, particlesMax: 150, perSecondMin: 0.01 };
  parent.initializers[0].properties = { min: 0.2, max: 0.4 };
  parent.children[1].rate = { particlesMin: 2, particlesMax: 2 };
  const file = saved('capped', { emitters: [parent] });
  assert.match(runTool('step', file, '--json'), /instance-cap/);
  await compareAll([file], { steps: [20, 60] });
});

test('generated effects', async () => {
  const effects = Array.from({ length: GENERATED }, (_, seed) => generateEffect(seed));
  let records = 0;
  for (const [index, effect] of effects.entries()) {
    const options = { seed: index * 7919 - 3, dt: index % 5 ? 0.0167 : 0.025, steps: [1, 7, 45, 90] };
    records += await compare(saved(`generated-${index}`, effect), options);
  }
  assert.ok(records > 200 * GENERATED);

  const contracts = JSON.parse(readFileSync(`${ROOT}/libnebula/contracts/contracts.json`));
  const types = [...contracts.initializers, ...contracts.behaviours, ...contracts.zones].map(type => type.name);
  assert.deepEqual([types.length, contracts.choices.easings.length], [11 + 13 + 9, 22]);
  const text = JSON.stringify(effects);
  const { easings, inheritModes, orphanPolicies, triggers, crossTypes } = contracts.choices;
  for (const name of [types, easings, inheritModes, orphanPolicies, triggers, crossTypes].flat()) assert.ok(text.includes(`"${name}"`), name);
});

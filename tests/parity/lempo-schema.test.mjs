// The tools and a standard validator read lempo.schema.json alike.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import { ROOT, runTool, saved, scratch } from './support.mjs';

const schema = JSON.parse(readFileSync(`${ROOT}/libnebula/contracts/generated/lempo.schema.json`));
const ajv = new Ajv({ strictTypes: false, allErrors: true });
const isLempo = ajv.compile(schema);

const OLD = {
  version: '1.0', type: '3d', models: { file: '' },
  emitter: {
    mode: 'Burst', flow: 9, maxParticles: 20, reservoir: 5, gravity: { y: 1 }, emissionZone: { radius: 3 },
    fields: { turbulence: { amount: 1 }, vortex: { strength: 2 }, attractor: { x: 1 }, collision: { planeY: null, bounce: 1 } },
  },
  states: [
    { role: 'birth', duration: 1, shape: 'custom', modelRefs: ['ship'], appearance: { size: 2 }, movement: { minSpeed: 1 } },
    { role: 'death', duration: 1, shape: 'cube', easing: 'easeIn' },
  ],
};
const healed = () => JSON.parse(runTool('migrate', saved('old', OLD), '-o', '-'));

const pathsIn = (value, path = []) => (value === null || typeof value !== 'object' ? []
  : Object.entries(value).flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])]));

function changed(document, path, value) {
  const copy = structuredClone(document);
  const holder = path.slice(0, -1).reduce((object, key) => object[key], copy);
  if (value === undefined && Array.isArray(holder)) holder.splice(path.at(-1), 1);
  else holder[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(copy));
}

// Healing comes before validation, so what it would replace is left out.
function isHealable(path, value) {
  const at = path.join('/');
  if (/^(version|type|emitter|states\/\d\/easing)$/.test(at)) return true;
  if (/^states\/\d$/.test(at)) return JSON.stringify(value) === '{}';
  const isEmptied = value === undefined || value === null || JSON.stringify(value) === '{}';
  return isEmptied && /^emitter\/(blendingMode|seed|trails|material)/.test(at) && value !== undefined;
}

test('a healed file follows the schema, and the old one does not', () => {
  assert.ok(isLempo(healed()), ajv.errorsText(isLempo.errors));
  assert.ok(!isLempo(OLD));
});

test('both find the same faults in every mutation', () => {
  const good = healed();
  const cases = pathsIn(good).flatMap(path => [undefined, null, true, 2.5, 'custom', [], {}]
    .filter(value => !isHealable(path, value)).map(value => changed(good, path, value)));
  mkdirSync(`${scratch}/mutations`);
  cases.forEach((document, index) => saved(`mutations/${String(index).padStart(5, '0')}`, document));
  let files;
  assert.throws(() => runTool('migrate', `${scratch}/mutations`, '--check', '--json'), error => ({ files } = JSON.parse(error.stdout), true));
  assert.equal(files.length, cases.length);

  let rejected = 0;
  cases.forEach((document, index) => {
    // ajv also lists why each alternative failed.
    const faults = isLempo(document) ? [] : isLempo.errors.filter(error => !/(contains|anyOf)\//.test(error.schemaPath));
    const found = files[index].diagnostics.filter(entry => entry.severity === 'error');
    assert.deepEqual(new Set(found.map(entry => entry.pointer)), new Set(faults.map(error => error.instancePath)), files[index].path);
    rejected += faults.length > 0;
  });
  assert.ok(rejected > 400 && cases.length - rejected > 400, `${rejected} of ${cases.length}`);
});

// The generated JSON Schemas, in a standard validator.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import { readEffect } from './browser-runtime.mjs';
import { ROOT, needsOutsideData, ourEffects, realEffects, runTool, saved, scratch } from './support.mjs';

const ajv = new Ajv({ allowUnionTypes: true, strictTypes: false });
const [isEffect, isManifest, isReport] = ['effect', 'manifest', 'report']
  .map(name => ajv.compile(JSON.parse(readFileSync(`${ROOT}/libnebula/contracts/generated/${name}.schema.json`))));

function acceptAll(files) {
  for (const file of files) assert.ok(isEffect(readEffect(file)), `${file}: ${ajv.errorsText(isEffect.errors)}`);
}

test('every fixture is accepted', () => {
  const versioned = readdirSync(`${ROOT}/fixtures/schema`).flatMap(version => readdirSync(`${ROOT}/fixtures/schema/${version}`)
    .filter(name => name.endsWith('.json')).map(name => `${ROOT}/fixtures/schema/${version}/${name}`));
  acceptAll([...ourEffects(), `${ROOT}/fixtures/effects/galaxy.json`, `${ROOT}/fixtures/golden/every-module.json`,
    ...versioned, `${ROOT}/fixtures/golden/everything.json`]);
});

test('real effects are accepted', needsOutsideData, () => acceptAll(realEffects()));

test('mistakes are rejected', () => {
  const text = readFileSync(`${ROOT}/fixtures/effects/campfire.json`, 'utf8');
  for (const [right, wrong] of [['"Alpha"', '"Alfa"'], ['easeOutQuad', 'easeOut'], ['"behaviours"', '"behaviors"'], [/"theta": *15/, '"theta": "15"']]) {
    assert.ok(!isEffect(JSON.parse(text.replace(right, wrong))), wrong);
  }
});

test('a report and a manifest follow their schemas', () => {
  const report = JSON.parse(runTool('verify', saved('odd', { emitters: [], odd: 1 }), '--json'));
  assert.ok(report.files[0].diagnostics.length > 0 && isReport(report));
  runTool('unpack', `${ROOT}/fixtures/bundles/v1.nebula`, '-o', `${scratch}/v1`);
  assert.ok(isManifest(JSON.parse(readFileSync(`${scratch}/v1/manifest.json`))));
});

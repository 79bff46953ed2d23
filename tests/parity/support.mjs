import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = resolve(process.env.NEBULA_BUILD ?? join(ROOT, 'build'));
const OUTSIDE = process.env.NEBULA_OUTSIDE_DATA;

export const needsOutsideData = { skip: !OUTSIDE && 'NEBULA_OUTSIDE_DATA is not set' };

// A test that loops over no effects would pass, so finding none is an error.
function filesWhere(files, isWanted) {
  const wanted = files.filter(isWanted);
  if (wanted.length === 0) throw new Error(`none of ${files.length} files is an effect for this test`);
  return wanted;
}

const effectsIn = folder => filesWhere(readdirSync(folder), name => name.endsWith('.json')).map(name => join(folder, name));
export const effectsOfEveryKind = () => effectsIn(join(ROOT, 'fixtures/effects'));
// Those that stock three-nebula loads.
export const ourEffects = () => filesWhere(effectsOfEveryKind(), file => !/"(kind|states|renderers)":/.test(readFileSync(file, 'utf8')));
export const realEffects = () => effectsIn(join(OUTSIDE, 'corpus/three-nebula'));

export const readPng = bytes => PNG.sync.read(bytes);
export const realEffectsWithEmitters = () => filesWhere(realEffects(), file => {
  const effect = JSON.parse(readFileSync(file, 'utf8'));
  return (effect.particleSystemState ?? effect).emitters.length > 0;
});

export const scratch = mkdtempSync(join(tmpdir(), 'nebula-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// Returns stdout. Throws an error with `status` and `stderr` when the tool fails.
export function runTool(tool, ...args) {
  return execFileSync(join(BUILD, 'bin', `nebula-${tool}`), args.map(String), {
    encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe',
    env: { ...process.env, ASAN_OPTIONS: 'exitcode=99', UBSAN_OPTIONS: 'exitcode=99' },
  });
}

export function saved(name, effect) {
  writeFileSync(`${scratch}/${name}.json`, JSON.stringify(effect));
  return `${scratch}/${name}.json`;
}

// Bakes a sheet, and returns its description, its diagnostics, and each frame's RGBA bytes.
export function bakeSheet(file, ...flags) {
  const [report] = JSON.parse(runTool('step', file, '--sheet', `${scratch}/fx.png`, '--json', ...flags)).files;
  const description = JSON.parse(readFileSync(`${scratch}/fx.sheet.json`));
  const sheet = PNG.sync.read(readFileSync(`${scratch}/fx.png`));
  const frames = description.animations.fx.map(name => {
    const { x, y, w, h } = description.frames[name].frame;
    const frame = new PNG({ width: w, height: h });
    PNG.bitblt(sheet, frame, x, y, w, h, 0, 0);
    return frame;
  });
  return { ...description, sheet, frames, camera: report.flipbook.camera.split(' '), codes: report.diagnostics.map(found => found.code) };
}

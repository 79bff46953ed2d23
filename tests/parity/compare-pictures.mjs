// Draws an effect with nebula-step and in Chromium, and compares the two.
// With $NEBULA_KEEP_PICTURES set to a folder, both pictures of each comparison are saved there.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { PNG } from 'pngjs';
import { frameName } from './browser-renderer.mjs';
import { isAlike, measure } from './likeness.mjs';
import { referencePictures } from './reference-pictures.mjs';
import { runTool, scratch } from './support.mjs';

const USUAL = { seed: 1, frames: [30, 60, 120], size: [320, 240], eye: [0, 0, 100], lookAt: [0, 0, 0], fov: 50, background: '#000000', look: 'sprite', isAlike };

const targetFlags = ({ threeNebula, three } = {}) => [...(threeNebula ? ['--target', threeNebula] : []), ...(three ? ['--three', three] : [])];

// The PNG of each frame.
function drawOurs(file, options, target) {
  runTool('step', file, '--png', scratch, '--at', options.frames, '--seed', options.seed, '--size', options.size.join('x'),
    `--camera=${options.eye}`, `--look-at=${options.lookAt}`, '--background', options.background, '--near', options.near ?? 1, '--look', options.look,
    ...(options.ortho ? ['--ortho', options.ortho] : ['--fov', options.fov]), ...targetFlags(target));
  return options.frames.map(frame => readFileSync(`${scratch}/${frameName(frame)}`));
}

// The figures of the worst frame.
function score(theirs, ours, background) {
  const results = theirs.map((png, i) => measure(PNG.sync.read(png), PNG.sync.read(ours[i]), background));
  const [frame, overLit] = ['frame', 'overLit'].map(key => Math.min(...results.map(result => result[key])));
  return { frame, overLit, isLit: results.some(result => result.lit > 0) };
}

function keep(file, { look, frames }, pictures) {
  const folder = process.env.NEBULA_KEEP_PICTURES;
  for (const [side, pngs] of folder ? Object.entries(pictures) : []) {
    pngs.forEach((png, i) => writeFileSync(`${folder}/${basename(file, '.json')}-${look}-${frames[i]}-${side}.png`, png));
  }
}

// Returns whether anything was drawn. Both sides use `target`. With `unlike`, our picture for that other
// target must be far from the browser's. `browserFile` is for an effect that the browser is given in another form.
export async function compare(context, file, changes = {}) {
  const { isAlike: passes, unlike, browserFile = file, ...options } = { ...USUAL, ...changes };
  const ours = drawOurs(file, options, options.target);
  const theirs = await referencePictures(browserFile, options);
  keep(file, options, { theirs, ours });
  const result = score(theirs, ours, options.background);
  const figures = `${basename(file)}: ${result.frame.toFixed(1)} dB, and ${result.overLit.toFixed(1)} dB over lit pixels`;
  context.diagnostic(figures);
  assert.ok(passes(result), figures);
  if (unlike) {
    const { overLit } = score(theirs, drawOurs(file, options, unlike), options.background);
    const otherFigures = `with ${targetFlags(unlike).join(' ') || 'no target'}: ${overLit.toFixed(1)} dB over lit pixels`;
    context.diagnostic(otherFigures);
    assert.ok(overLit < 35, otherFigures);
  }
  return result.isLit;
}

// Where nebula-step would put the camera, so that the whole effect is compared.
export function framed(file, look = 'sprite', size = '32x24') {
  const report = JSON.parse(runTool('step', file, '--png', scratch, '--at', USUAL.frames, '--camera', 'auto', '--size', size, '--look', look, '--json'));
  const flags = report.files[0].snapshots.camera;
  const [eye, lookAt] = [...flags.matchAll(/=(\S+)/g)].map(match => match[1].split(',').map(Number));
  return { eye, lookAt, near: Number(/--near (\S+)/.exec(flags)?.[1] ?? 1) };
}

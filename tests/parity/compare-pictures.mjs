// Draws an effect with nebula-step and in Chromium, and compares the two.
// With $NEBULA_KEEP_PICTURES set to a folder, both pictures of each comparison are saved there.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after } from 'node:test';
import { PNG } from 'pngjs';
import { frameName, launchChromium, renderInBrowser } from './browser-renderer.mjs';
import { isAlike, measure } from './likeness.mjs';
import { runTool, scratch } from './support.mjs';

const USUAL = { seed: 1, frames: [30, 60, 120], size: [320, 240], eye: [0, 0, 100], lookAt: [0, 0, 0], fov: 50, background: '#000000', look: 'sprite', isAlike };
const browser = await launchChromium();
after(() => browser.close());

// Returns whether anything was drawn.
export async function compare(context, file, changes = {}) {
  const { isAlike: passes, ...options } = { ...USUAL, ...changes };
  runTool('step', file, '--png', scratch, '--at', options.frames, '--seed', options.seed, '--size', options.size.join('x'),
    `--camera=${options.eye}`, `--look-at=${options.lookAt}`, '--background', options.background, '--near', options.near ?? 1, '--look', options.look,
    ...(options.ortho ? ['--ortho', options.ortho] : ['--fov', options.fov]));
  const results = [];
  await renderInBrowser(browser, file, options, (frame, theirs) => {
    const ours = readFileSync(`${scratch}/${frameName(frame)}`);
    results.push(measure(PNG.sync.read(theirs), PNG.sync.read(ours), options.background));
    const kept = process.env.NEBULA_KEEP_PICTURES && `${process.env.NEBULA_KEEP_PICTURES}/${basename(file, '.json')}-${options.look}-${frame}`;
    if (kept) Object.entries({ theirs, ours }).forEach(([side, png]) => writeFileSync(`${kept}-${side}.png`, png));
  });
  const [frame, overLit] = ['frame', 'overLit'].map(key => Math.min(...results.map(result => result[key])));
  const figures = `${basename(file)}: ${frame.toFixed(1)} dB, and ${overLit.toFixed(1)} dB over lit pixels`;
  context.diagnostic(figures);
  assert.ok(passes({ frame, overLit }), figures);
  return results.some(result => result.lit > 0);
}

// Where nebula-step would put the camera, so that the whole effect is compared.
export function framed(file, look = 'sprite', size = '32x24') {
  const report = JSON.parse(runTool('step', file, '--png', scratch, '--at', USUAL.frames, '--camera', 'auto', '--size', size, '--look', look, '--json'));
  const flags = report.files[0].snapshots.camera;
  const [eye, lookAt] = [...flags.matchAll(/=(\S+)/g)].map(match => match[1].split(',').map(Number));
  return { eye, lookAt, near: Number(/--near (\S+)/.exec(flags)?.[1] ?? 1) };
}

// Prints the least PSNR over lit pixels that each effect has against a source, at any step of a run.
//   node worst-frame.mjs NEBULA_STEP 'FLAGS OF A VIEW' STEPS SEED SOURCE EFFECT...
import { execFileSync } from 'node:child_process';
import { measure } from '../parity/likeness.mjs';

const STEP_SECONDS = 0.0167;
const [tool, flags, steps, seed, source, ...effects] = process.argv.slice(2);
const [width, height] = /--size (\d+)x(\d+)/.exec(flags).slice(1).map(Number);

function framesOf(effect) {
  const span = ['--start', STEP_SECONDS, '--fps', 1 / STEP_SECONDS, '--frames', steps].map(String);
  const raw = execFileSync(tool, [effect, '--raw', '-', '--seed', seed, '-q', ...span, ...flags.split(' ')], { maxBuffer: Infinity });
  const size = 4 * width * height;
  return Array.from({ length: Number(steps) }, (_, i) => ({ width, height, data: raw.subarray(i * size, (i + 1) * size) }));
}

const expected = framesOf(source);
for (const effect of effects) {
  console.log(Math.min(...framesOf(effect).map((frame, i) => measure(expected[i], frame, '#000000').overLit)));
}

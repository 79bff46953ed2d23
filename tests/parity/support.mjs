import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BUILD = resolve(process.env.NEBULA_BUILD ?? join(ROOT, 'build'));
const OUTSIDE = process.env.NEBULA_OUTSIDE_DATA;

export const needsOutsideData = { skip: !OUTSIDE && 'NEBULA_OUTSIDE_DATA is not set' };

const effectsIn = folder => readdirSync(folder).filter(name => name.endsWith('.json')).map(name => join(folder, name));
export const ourEffects = () => effectsIn(join(ROOT, 'fixtures/effects'));
export const realEffects = () => effectsIn(join(OUTSIDE, 'corpus/three-nebula'));

export const scratch = mkdtempSync(join(tmpdir(), 'nebula-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// Returns stdout. Throws an error with `status` and `stderr` when the tool fails.
export function runTool(tool, ...args) {
  return execFileSync(join(BUILD, 'bin', `nebula-${tool}`), args.map(String), {
    encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe',
    env: { ...process.env, ASAN_OPTIONS: 'exitcode=99', UBSAN_OPTIONS: 'exitcode=99' },
  });
}

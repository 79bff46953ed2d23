import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, WEB } from './support.mjs';

test.each(['4ca3209'])('a program written against the packages of %s still runs', release => {
  const folder = join(ROOT, 'tests/compat', release);
  // A program that comes from stdin finds its packages from the working folder.
  const output = execFileSync(process.execPath, ['--input-type=module', '-', join(folder, 'stored')],
    { cwd: WEB, input: readFileSync(join(folder, 'program.mjs')), encoding: 'utf8' });
  expect(output).toBe('all holds\n');
});

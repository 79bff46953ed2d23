// The code that the manual shows, so that tests can run it as it is written.
import { readFileSync } from 'node:fs';
import { ROOT } from './support.mjs';

// The first block of code below a heading.
export function snippet(page, heading) {
  const text = readFileSync(`${ROOT}/docs/${page}`, 'utf8');
  return /```\w+\n([^]*?)```/.exec(text.split(`# ${heading}\n`)[1])[1];
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { failure } from '../diagnostics.js';
import { codeOf } from '../node/errors.js';

/** Returns false, and changes nothing, when the file exists. */
export function createFile(file: string, content: string): boolean {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && (error as NodeJS.ErrnoException).syscall === 'open') return false;
    throw failure('cannot-write', `cannot write ${file}: ${(error as Error).message}`);
  }
}

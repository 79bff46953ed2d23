// The paths that reading an effect has looked at, whether or not it found them. A texture that appears in an earlier
// folder, or a new config, changes the result as much as an edit does.
import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';

/** The state of each path. */
export type Inputs = Record<string, string>;

const ABSENT = 'absent';

export const hashOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

export function stateOf(path: string): string {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) return ABSENT;
    const real = realpathSync.native(path);
    return status.isFile() ? `file ${hashOf(readFileSync(path))} ${real}` : `folder ${real}`;
  } catch {
    return ABSENT;
  }
}

export function areUnchanged(inputs: Inputs): boolean {
  return Object.entries(inputs).every(([path, state]) => stateOf(path) === state);
}

export function filesOf(inputs: Inputs): { present: string[]; absent: string[] } {
  const where = (start: string) => Object.keys(inputs).filter(path => inputs[path]!.startsWith(start));
  return { present: where('file '), absent: where(ABSENT) };
}

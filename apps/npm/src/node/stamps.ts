import { statSync } from 'node:fs';

/** Changes with each write, even of the same content. */
export function stampOf(path: string): string {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    return status ? `${status.ino} ${status.size} ${status.mtimeMs}` : 'absent';
  } catch {
    return 'unreadable';
  }
}

/**
 * The paths that a result depends on, present or not. Polling them works on every file system, follows an editor that
 * saves by renaming, and needs no watcher in a large folder.
 */
export class Stamps {
  readonly #byPath = new Map<string, string>();

  add(path: string): void {
    if (!this.#byPath.has(path)) this.#byPath.set(path, stampOf(path));
  }

  /** Whether any of the paths has changed since it was added, or since the last call. */
  haveChanged(): boolean {
    let haveChanged = false;
    for (const [path, before] of this.#byPath) {
      const now = stampOf(path);
      haveChanged ||= now !== before;
      this.#byPath.set(path, now);
    }
    return haveChanged;
  }
}

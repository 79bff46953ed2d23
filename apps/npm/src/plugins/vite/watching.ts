// How Vite comes to load an effect again, when it builds. dev-server.ts does the same when it serves.
import { randomUUID } from 'node:crypto';
import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { Cache } from '../cache.js';

/** Gives the files to hand to addWatchFile. */
export interface Watcher {
  filesFor(id: string, present: string[], absent: string[]): string[];
}

export const rollupWatcher: Watcher = { filesFor: (_id, present, absent) => [...present, ...absent] };

/** Rolldown cannot watch a file that is absent. So we do, and change a file of our own when it appears. */
export function rolldownWatcher(root: string): Watcher {
  const cache = new Cache(root);
  const awaited = new Set<string>();
  const signal = () => cache.write('appeared', randomUUID());
  const awaitFile = (path: string) => watchFile(path, { persistent: false, interval: 100 }, function check() {
    if (!existsSync(path)) return;
    unwatchFile(path, check);
    awaited.delete(path);
    signal();
  });
  signal();
  return {
    filesFor(_id, present, absent) {
      for (const path of absent.filter(each => !awaited.has(each))) {
        awaited.add(path);
        awaitFile(path);
      }
      return [...present, cache.entryFile('appeared')];
    },
  };
}

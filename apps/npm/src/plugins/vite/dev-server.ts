import { normalize } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ViteDevServer } from 'vite';
import { isInside, withSlashes } from '../../node/folders.js';
import { stampOf } from '../../node/stamps.js';
import { UNHEARD_SAVE } from '../effect-module.js';
import type { Watcher } from './watching.js';

// Vite's watcher drops a change that comes within 50 ms of the last, such as the text of a file that an editor has
// just emptied. So each changed file is looked at again when that time is safely over.
const SECOND_LOOK_MS = 100;

/** What the plugin does only while Vite serves. */
export class DevServer implements Watcher {
  // Vite follows a module's files only once it has loaded, and only those that exist. So we follow them ourselves.
  readonly #pathsById = new Map<string, string[]>();
  // A save goes on to the importers once, however many pages ask.
  readonly #savedIds = new Set<string>();

  constructor(private readonly server: ViteDevServer) {
    server.watcher.on('all', (_event, path) => void this.#followChange(normalize(path)));
    server.ws.on(UNHEARD_SAVE, (id: string) => void this.#reloadImportersOf(id));
  }

  filesFor(id: string, present: string[], absent: string[]): string[] {
    const { config, watcher } = this.server;
    const paths = [...present, ...absent];
    this.#pathsById.set(id, paths);
    watcher.add(paths.filter(path => !isInside(config.root, path)));
    // Vitest finds the tests to run again in Vite's own graph.
    return process.env.VITEST ? present : [];
  }

  /** Whether a browser may ask for the file by its address. A message would show a line of whatever it holds. */
  async mayServe(file: string): Promise<boolean> {
    const { isFileServingAllowed } = await import('vite');
    return isFileServingAllowed(withSlashes(file), this.server);
  }

  #usersOf(path: string): string[] {
    return [...this.#pathsById].filter(([, paths]) => paths.includes(path)).map(([id]) => id);
  }

  async #followChange(path: string): Promise<void> {
    if (this.#usersOf(path).length === 0) return;
    // Not its content, which may be as it was although a page has loaded something else meanwhile.
    const stamp = stampOf(path);
    await this.#reloadUsersOf(path);
    await sleep(SECOND_LOOK_MS, undefined, { ref: false });
    if (stampOf(path) !== stamp) await this.#reloadUsersOf(path);
  }

  async #reloadUsersOf(path: string): Promise<void> {
    const { moduleGraph } = this.server;
    for (const id of this.#usersOf(path)) {
      const module = moduleGraph.getModuleById(id);
      if (!module) continue;
      moduleGraph.invalidateModule(module);
      this.#savedIds.add(id);
      await this.server.reloadModule(module);
    }
  }

  async #reloadImportersOf(id: string): Promise<void> {
    if (!this.#savedIds.delete(id)) return;
    for (const importer of this.server.moduleGraph.getModuleById(id)?.importers ?? []) await this.server.reloadModule(importer);
  }
}

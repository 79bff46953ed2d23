import { normalize } from 'node:path';
import type { ViteDevServer } from 'vite';
import { withSlashes } from '../../node/folders.js';

/** What the plugin does only while Vite serves. */
export class DevServer {
  // Vite follows a module's files only when the module has loaded, and only those that exist.
  readonly #otherPaths = new Map<string, string[]>();

  constructor(private readonly server: ViteDevServer) {
    server.watcher.on('all', (_event, path) => void this.#reloadUsersOf(normalize(path)));
  }

  /** Loads the module again when one of `paths` appears or changes. */
  watch(id: string, paths: string[]): void {
    this.#otherPaths.set(id, paths);
    this.server.watcher.add(paths.filter(path => !withSlashes(path).startsWith(`${this.server.config.root}/`)));
  }

  /** Whether a browser may ask for the file by its address. A message would show a line of whatever it holds. */
  async mayServe(file: string): Promise<boolean> {
    const { isFileServingAllowed } = await import('vite');
    return isFileServingAllowed(withSlashes(file), this.server);
  }

  async #reloadUsersOf(path: string): Promise<void> {
    const { moduleGraph } = this.server;
    for (const [id, paths] of this.#otherPaths) {
      const module = paths.includes(path) && moduleGraph.getModuleById(id);
      if (!module) continue;
      moduleGraph.invalidateModule(module);
      await this.server.reloadModule(module);
    }
  }
}

import { NebulaError } from '../diagnostics.js';

/**
 * Starts a module at its first use, and keeps it. Anything but a NebulaError has stopped its code half-way, so the
 * next use gets a new one.
 */
export function reusable<Module>(start: () => Promise<Module>) {
  let started: Promise<Module> | undefined;
  return async function withModule<Result>(use: (module: Module) => Result): Promise<Result> {
    const mine = started ??= start();
    try {
      const module = await mine;
      // A call that was waiting beside this one may have just broken it.
      return mine === started ? use(module) : await withModule(use);
    } catch (error) {
      if (mine === started && !(error instanceof NebulaError)) started = undefined;
      throw error;
    }
  };
}

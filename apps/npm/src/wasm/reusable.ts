import { NebulaError } from '../diagnostics.js';

/**
 * Starts a module at its first use, and keeps it. Anything but a NebulaError has stopped its code half-way, so the
 * next use gets a new one.
 */
export function reusable<Module>(start: () => Promise<Module>) {
  let started: Promise<Module> | undefined;
  return async <Result>(use: (module: Module) => Result): Promise<Result> => {
    try {
      return use(await (started ??= start()));
    } catch (error) {
      if (!(error instanceof NebulaError)) started = undefined;
      throw error;
    }
  };
}

// Settings of V8 that shorten a run in Node.js 20. Another release may not know them, and would say so on stderr.
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // A function is optimised once it has used up a budget of work. The usual one is so small that a short run spends
  // much of a core on code that it has finished with. Ours is that of newer releases.
  { ours: '--wasm-tiering-budget=13000000', usual: '--wasm-tiering-budget=1800000' },
  // A function is validated when it is first called. Most never are.
  { ours: '--wasm-lazy-validation', usual: '--no-wasm-lazy-validation' },
];

/** The flags count when a module is compiled and its instance is made, which `instantiate` must do before it returns. */
export function withFlagsForShortRuns<Result>(instantiate: () => Result): Result {
  if (!process.version.startsWith('v20.')) return instantiate();
  // While a flag is changed, Node.js rejects the code cache of its built-in modules. Emscripten's script loads this one.
  process.getBuiltinModule('node:worker_threads');
  for (const { ours } of FLAGS) setFlagsFromString(ours);
  try {
    return instantiate();
  } finally {
    for (const { usual } of FLAGS) setFlagsFromString(usual);
  }
}

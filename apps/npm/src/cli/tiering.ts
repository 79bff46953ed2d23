// V8 optimises a function of WebAssembly once it has used up a budget of work. In Node.js 20 the budget is so small
// that a short run spends much of a core on optimising code that it has finished with.
import { setFlagsFromString } from 'node:v8';

const BUDGET_IN_NODE_20 = 1_800_000;
// The one that newer releases of V8 have.
const LARGER_BUDGET = 13_000_000;

const setBudget = (budget: number) => setFlagsFromString(`--wasm-tiering-budget=${budget}`);

/** An instance takes its budget when it is made, which `instantiate` must do before it returns. */
export function withLargerTieringBudget<Result>(instantiate: () => Result): Result {
  if (!process.version.startsWith('v20.')) return instantiate();
  // While a flag is changed, Node.js rejects the code cache of its built-in modules. Emscripten's script loads this one.
  process.getBuiltinModule('node:worker_threads');
  setBudget(LARGER_BUDGET);
  try {
    return instantiate();
  } finally {
    setBudget(BUDGET_IN_NODE_20);
  }
}

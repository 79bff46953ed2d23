import { runInThisContext } from 'node:vm';
import { codeOf } from '../node/errors.js';
import type { ToolRunner } from '../node/tools.js';
import { call } from '../wasm/call.js';

// What a shell reports for a program that a closed pipe has ended, as one ends a native tool.
const BROKEN_PIPE_STATUS = 141;

// The tool never returns to the event loop, where a listener for SIGINT would run. This stops it where it is.
function interruptibly<Result>(action: () => Result): Result {
  const global = globalThis as { nebulaAction?: () => Result };
  global.nebulaAction = action;
  return runInThisContext('nebulaAction()', { breakOnSigint: true, displayErrors: false }) as Result;
}

/** Runs `nebula-TOOL ARGS`, and returns its exit code. However it ends, it leaves no half-written file. */
export function runTool(tools: ToolRunner, tool: string, args: string[]): number {
  const removeTemporaries = tools.host.trackTemporaries();
  tools.host.observers.onBrokenPipe = () => {
    removeTemporaries();
    process.exit(BROKEN_PIPE_STATUS);
  };
  try {
    return interruptibly(() => call<'runTool', { status: number }>(tools, 'runTool', {}, [tool, ...args]).status);
  } catch (error) {
    removeTemporaries();
    // This is how Emscripten leaves a tool that calls _Exit().
    if ((error as Error).name === 'ExitStatus') return (error as { status: number }).status;
    // Dying of the signal tells a shell's loop to stop too.
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.kill(process.pid, 'SIGINT');
    throw error;
  }
}

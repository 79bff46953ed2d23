// The module that holds every tool, and sees the file system.
import { createRequire } from 'node:module';
import type { Instance } from '../wasm/call.js';
import type { createHost } from './node-host.js';

type PreviewCall = 'listEffects' | 'readEffect' | 'verifyEffect' | 'studyEffect' | 'saveCamera';

export type Tools = Instance<'runTool' | 'compileEffect' | 'surveyProject' | PreviewCall> & { host: ReturnType<typeof createHost> };

export async function startTools(): Promise<Tools> {
  const start = createRequire(import.meta.filename)('./tools.cjs') as () => Tools | Promise<Tools>;
  return await start();
}

// The modules that hold the tools, and see the file system.
import { createRequire } from 'node:module';
import type { Severity } from '../diagnostics.js';
import { decode, type Answer, type Instance } from '../wasm/call.js';
import { reusable } from '../wasm/reusable.js';
import type { createHost } from './node-host.js';

type PreviewCall = 'listEffects' | 'readEffect' | 'verifyEffect' | 'studyEffect' | 'saveCamera';

export type ToolRunner = Instance<'runTool'> & { host: ReturnType<typeof createHost> };
export type Tools = ToolRunner & Instance<'compileEffect' | 'surveyProject' | PreviewCall>;

// The tools of the smaller module, as apps/wasm/CMakeLists.txt lists them.
const CONVERTERS = ['export', 'migrate', 'pack', 'unpack'];

async function startModule<Module>(file: string): Promise<Module> {
  const start = createRequire(import.meta.filename)(file) as () => Module | Promise<Module>;
  return await start();
}

export const startTools = (): Promise<Tools> => startModule('./tools.cjs');

export const startModuleOf = (tool: string): Promise<ToolRunner> =>
  CONVERTERS.includes(tool) ? startModule('./converters.cjs') : startTools();

/** Lends the module to a process that makes many calls, such as a bundler or the preview's server. */
export const withTools = reusable(startTools);

/** A finding, as apps/wasm/tools/messages.cpp writes it. */
export interface Message {
  severity: Severity;
  code: string;
  message: string;
  /** How to mend it. It may be empty. */
  fix: string;
  /** The whole finding, as the tools print it. */
  text: string;
  file: string;
  /** The line and the column count from 1. They are 0 when the finding has no place. */
  line: number;
  column: number;
}

const EFFECT_FILE = 'system.json';

/** Separates an effect's JSON from its assets. There is no JSON when the effect has an error. */
export function splitEffectFiles(files: Answer['files']): { json: string | undefined; assetFiles: Answer['files'] } {
  const assetFiles = new Map(files);
  const hasEffect = assetFiles.delete(EFFECT_FILE);
  return { json: hasEffect ? decode(files.get(EFFECT_FILE)) : undefined, assetFiles };
}

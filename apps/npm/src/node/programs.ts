// The environment, and other programs.
import { fromSystemPath, isWindows } from './paths.js';

// The C++ looks for these two folders under their POSIX names.
function posixFolders(): Record<string, string> {
  const os = process.getBuiltinModule('node:os');
  return { HOME: process.env.HOME ?? os.homedir(), TMPDIR: fromSystemPath(os.tmpdir()).toString() };
}

export function environment(): string {
  const variables = { ...process.env, ...(isWindows && posixFolders()) };
  return Object.entries(variables).map(([name, value]) => `${name}=${value}\0`).join('');
}

/** The Launch of libhost/process/spawn.hpp. */
export interface Launch {
  words: [string, ...string[]];
  environment: string[];
  streams: number[];
}

const KILLED = 256;

export function spawn({ words: [program, ...args], environment, streams }: Launch): number {
  const env = Object.fromEntries(environment.map(variable => variable.split(/=(.*)/s, 2) as [string, string]));
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { error, status } = spawnSync(program, args, { env, stdio: streams });
  if (error) throw error;
  return status ?? KILLED;
}

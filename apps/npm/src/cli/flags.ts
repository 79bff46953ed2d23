import { parseArgs, type ParseArgsConfig } from 'node:util';
import { failure } from '../diagnostics.js';

/** For the commands that are not tools. */
export function readFlags<Config extends ParseArgsConfig>(command: string, config: Config): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw failure('usage', (error as Error).message, `see nebula ${command} --help`);
  }
}

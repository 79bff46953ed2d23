// The command `nebula`.
import { EXIT_CODES } from '../../../../libnebula/contracts/generated/contracts.js';
import { version } from '../../package.json';
import { failure, NebulaError } from '../diagnostics.js';
import { startModuleOf } from '../node/tools.js';
import { withFlagsForShortRuns } from './engine-flags.js';
import { runTool } from './run-tool.js';
import TOOLS from './tools.json';

const COMMANDS = { init: 'Set up a project, or start a new effect', preview: 'Play effects in a browser, and follow each save', ...TOOLS };
const HELP = `Tools for three-nebula particle effects.
Usage: nebula COMMAND [OPTIONS]

${Object.entries(COMMANDS).map(([name, purpose]) => `  ${name.padEnd(9)}${purpose}`).join('\n')}

nebula COMMAND --help tells more. nebula pack is also nebula-pack, and so for each but init and preview.`;

async function run([command, ...args]: string[]): Promise<number> {
  if (command === 'help' && args[0] !== undefined) return run([args[0], '--help']);
  if (command !== undefined && Object.hasOwn(TOOLS, command)) {
    return runTool(await withFlagsForShortRuns(() => startModuleOf(command)), command, args);
  }
  if (command === 'init') return (await import('./init.js')).init(args);
  if (command === 'preview') return (await import('./preview.js')).preview(args);
  if (command === undefined) throw failure('usage', `no command was given\n\n${HELP}`);
  if (!['--version', '--help', '-h', 'help'].includes(command)) {
    throw failure('usage', `${JSON.stringify(command)} is no command\n\n${HELP}`);
  }
  console.log(command === '--version' ? `nebula ${version}` : HELP);
  return 0;
}

function report(error: unknown): number {
  if (error instanceof NebulaError) {
    console.error(`nebula: ${error.message}`);
    return EXIT_CODES[error.code];
  }
  console.error('nebula: error[internal-error]:', error, '\n  fix: please report this, with the input');
  return EXIT_CODES['internal-error'];
}

/** Ends the process, since the threads of a tool would keep it alive. */
export async function main(args: string[]): Promise<never> {
  process.exit(await run(args).catch(report));
}

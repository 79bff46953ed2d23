// `nebula init`: a config, a baseline and a CI job for the project in the working folder.
import { existsSync } from 'node:fs';
import { failure } from '../diagnostics.js';
import { startTools, type Tools } from '../node/tools.js';
import { call } from '../wasm/call.js';
import { planCiJob } from './ci-job.js';
import { createFile } from './create-file.js';
import { readFlags } from './flags.js';
import HELP from './help/init.txt';
import { startEffect } from './new-effect.js';
import { runTool } from './run-tool.js';
import { pathToSchema } from './schemas.js';

const CONFIG = 'nebula.config.json';
const BASELINE = 'nebula.baseline.json';

interface FoundEffect {
  path: string;
  releases: { threeNebula: string; three: string } | null;
}

function describe(effects: FoundEffect[]): string {
  const players = effects.flatMap(({ releases }) =>
    (releases ? `, with three-nebula ${releases.threeNebula} and three ${releases.three}` : []));
  const found = `found ${effects.length} effect${effects.length === 1 ? '' : 's'}${[...new Set(players)].join('')}`;
  const stray = effects.find(effect => !effect.releases);
  if (!stray) return found;
  return `${found}\nthree-nebula and three are not both installed for ${JSON.stringify(stray.path)}, so the newest are assumed`;
}

// "auto" follows each upgrade. It would fail an effect whose releases cannot be found.
function configFor(effects: FoundEffect[]): string {
  const target = effects.every(effect => effect.releases) ? 'auto' : undefined;
  return `${JSON.stringify({ $schema: pathToSchema('config', process.cwd()), target }, null, 2)}\n`;
}

function writeOrKeep(file: string, content: string): void {
  console.log(createFile(file, content) ? `wrote ${file}` : `kept ${file}, which was there`);
}

function recordBaseline(tools: Tools): number {
  if (!existsSync(BASELINE)) return runTool(tools, 'verify', ['.', '--baseline', BASELINE, '--update-baseline']);
  console.log(`kept ${BASELINE}, which was there`);
  return 0;
}

export async function init(args: string[]): Promise<number> {
  const flags = readFlags('init', { args, options: { new: { type: 'string' }, help: { type: 'boolean', short: 'h' } } }).values;
  if (flags.help || flags.new !== undefined) {
    console.log(flags.help ? HELP.trimEnd() : startEffect(flags.new!));
    return 0;
  }
  const tools = await startTools();
  const { effects } = call<'surveyProject', { effects: FoundEffect[] }>(tools, 'surveyProject', {});
  if (effects.length === 0) {
    throw failure('usage', 'no effect was found here', 'run this at the root of your project, or start one with --new NAME');
  }
  const job = planCiJob(`verify . --strict --baseline ${BASELINE} --format github`);
  console.log(describe(effects));
  writeOrKeep(CONFIG, configFor(effects));
  writeOrKeep(job.file, job.text);
  const status = recordBaseline(tools);
  if (job.warning) console.error(`nebula: warning: ${job.warning}`);
  return status;
}

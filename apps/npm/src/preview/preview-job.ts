// A process that runs an effect once, and prints what it finds. Usage: preview-job.cjs CALL FILE
import { startTools } from '../node/tools.js';
import { call } from '../wasm/call.js';

export type Job = 'studyEffect' | 'verifyEffect';

const [job, file] = process.argv.slice(2) as [Job, string];

void startTools().then(tools => {
  // The threads of the tools would keep it alive.
  process.stdout.write(JSON.stringify(call(tools, job, {}, [file])), () => process.exit());
});

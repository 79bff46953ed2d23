// Steps many effects in stock three-nebula, in one process.   node step-all.mjs STEPS FILE...
import { loadSeeded, readEffect } from '../parity/browser-runtime.mjs';

const [steps, ...files] = process.argv.slice(2);
for (const file of files) {
  const system = await loadSeeded(readEffect(file), 1);
  for (let step = 0; step < Number(steps); step++) system.update();
}

// Prints the median seconds from saving an effect until Vite's dev server has told of the change and served the new
// module: through the plugin, and as plain JSON. Usage, where the package is installed: node rebuild.mjs EFFECT
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import nebula from 'nebula-particles/vite';
import { createServer } from 'vite';

const ROUNDS = 21;
const effect = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const root = mkdtempSync(join(import.meta.dirname, 'bench-'));

function save(name, id) {
  effect.emitters[0].id = id;
  writeFileSync(join(root, name), JSON.stringify(effect, null, 2));
}

const FILES = ['effect.json', 'plain.json'];
for (const name of FILES) save(name, 'first');
writeFileSync(join(root, 'main.js'), `import a from './effect.json?nebula';\nimport b from './plain.json';\nconsole.log(a, b);`);

const server = await createServer({ root, logLevel: 'silent', plugins: [nebula()], server: { host: '127.0.0.1', port: 0 } });
await server.listen();
const get = async path => (await fetch(new URL(path, server.resolvedUrls.local[0]))).text();
const getModule = async index => get([...(await get('/main.js')).matchAll(/from "(.*)"/g)][index][1]);
let onReload = () => {};
server.environments.client.hot.send = () => onReload();

async function timeSave(index, id) {
  // The watcher takes two saves that are close together for one.
  await setTimeout(200);
  const reloading = new Promise(done => (onReload = done));
  const start = performance.now();
  save(FILES[index], id);
  await reloading;
  if (!(await getModule(index)).includes(id)) throw new Error('the server gave the old effect');
  return (performance.now() - start) / 1000;
}

const samples = FILES.map(() => []);
for (const index of FILES.keys()) await getModule(index);
for (let round = 0; round < ROUNDS; round++) {
  for (const index of FILES.keys()) samples[index].push(await timeSave(index, `round${round}`));
}
console.log(JSON.stringify(samples.map(times => times.sort((a, b) => a - b)[ROUNDS >> 1])));
await server.close();
rmSync(root, { recursive: true });

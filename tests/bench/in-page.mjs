// Opens a script of this folder in Chromium, and prints what its measure() finds as JSON. That is given the effects
// on stdin, by name.   node in-page.mjs NODE_MODULES SCRIPT
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium, withPage } from '../parity/browser-renderer.mjs';

const [modules, measurer] = process.argv.slice(2);
const effects = JSON.parse(readFileSync(0));
const LIBRARIES = {
  'three': 'three/build/three.module.js',
  'three.core.js': 'three/build/three.core.js',
  'three-nebula': 'three-nebula/dist/three-nebula.mjs',
  'three.quarks': 'three.quarks/dist/three.quarks.esm.js',
  'quarks.core': 'quarks.core/dist/quarks.core.esm.js',
  'player': 'nebula-particles/dist/three.js',
};
const imports = Object.fromEntries(Object.keys(LIBRARIES).map(name => [name, `/${name}`]));
const script = file => ['text/javascript', readFileSync(file)];

const routes = new Map([
  ['/', ['text/html', `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`]],
  ...[measurer, 'page-peers.mjs', 'quarks-system.mjs'].map(name => [`/${name}`, script(join(import.meta.dirname, name))]),
  ...Object.entries(LIBRARIES).map(([name, file]) => [`/${name}`, script(join(modules, file))]),
]);

const browser = await launchChromium();
try {
  const results = await withPage(browser, routes, page =>
    page.evaluate(async ([name, given]) => (await import(`/${name}`)).measure(given), [measurer, effects]));
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
}

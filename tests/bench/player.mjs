// Opens player-page.mjs in Chromium, and prints what it measures as JSON.   node player.mjs NODE_MODULES
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium, withPage } from '../parity/browser-renderer.mjs';

const [modules] = process.argv.slice(2);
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
  ['/fountain.json', ['application/json', readFileSync(join(import.meta.dirname, 'effects/fountain-10k.json'))]],
  ...['player-page.mjs', 'quarks-system.mjs'].map(name => [`/${name}`, script(join(import.meta.dirname, name))]),
  ...Object.entries(LIBRARIES).map(([name, file]) => [`/${name}`, script(join(modules, file))]),
]);

const browser = await launchChromium();
try {
  const results = await withPage(browser, routes, page => page.evaluate(async () => (await import('/player-page.mjs')).measure()));
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
}

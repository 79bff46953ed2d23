// The tarballs of `npm pack --workspaces`, installed outside the checkout.
import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { filesIn, folderWith, ROOT, serve, WEB, writeFiles } from './support.mjs';

const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd });
const installed = name => join(WEB, 'node_modules', name);

// Other tests are reading dist/, so it is not built again.
const packages = folderWith();
await run(WEB, 'npm', 'pack', '--workspaces', '--ignore-scripts', '--pack-destination', packages);
const tarballs = readdirSync(packages);

// Installs with a registry that has nothing. Other people's packages are linked from the workspace.
async function install(names) {
  const registry = await serve((_, response) => response.writeHead(404).end());
  const root = folderWith({ 'package.json': '{"type":"module"}' });
  await run(root, 'npm', 'install', '--registry', registry.url, '--cache', folderWith(), '--ignore-scripts', '--no-audit',
    '--no-update-notifier', '--install-links=false', ...names.map(name => join(packages, name)),
    ...['fflate', 'vite', 'three', 'three-nebula'].map(installed));
  expect(registry.requests.filter(path => decodeURIComponent(path).includes('@nebula'))).toEqual([]);
  return root;
}

test.each(['assets', 'bundle', 'vite-plugin'])('@nebula/%s installs and loads alone, and no registry is asked for our names', async name => {
  const root = await install(tarballs.filter(file => file.startsWith(`nebula-${name}-`)));
  await run(root, 'node', '--input-type=module', '-e', `import '@nebula/${name}'`);
  const { version } = JSON.parse(readFileSync(join(root, 'node_modules/@nebula', name, 'package.json')));
  expect(readFileSync(join(ROOT, 'CMakeLists.txt'), 'utf8')).toContain(`project(Nebula VERSION ${version} `);
});

test("installed together, the packages have types, and an app builds", async () => {
  const root = await install(tarballs);
  writeFiles(root, {
    'vite.config.js': `import nebula from '@nebula/vite-plugin'; export default { plugins: [nebula()] };`,
    'index.html': `<script type="module">import fire from './fire.nebula'; console.log(fire);</script>`,
    'check.ts': `
      import { IndexedDbResolver, NebulaError, resolveAssets } from '@nebula/assets';
      import { readBundle } from '@nebula/bundle';
      import nebula from '@nebula/vite-plugin';
      import System from 'three-nebula';
      import fire from './fire.nebula';
      const bundle = await readBundle(new Uint8Array(), { assets: 1 });
      export const effects: Parameters<typeof System.fromJSONAsync>[0][] =
        [fire, await resolveAssets(bundle.effect, new IndexedDbResolver(bundle))];
      export const codeOf = (error: unknown) => error instanceof NebulaError && error.code === 'hash-mismatch';
      // @ts-expect-error
      fire.emitters.nothing;
      // @ts-expect-error
      bundle.manifest.nothing;
      // @ts-expect-error
      nebula({ limits: { nothing: 1 } });`,
  });
  await run(root, installed('.bin/tsc'), '--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', '--module', 'preserve',
    '--types', '@nebula/vite-plugin/client', 'check.ts');

  copyFileSync(join(WEB, 'example/src/campfire.nebula'), join(root, 'fire.nebula'));
  await run(root, installed('.bin/vite'), 'build');
  expect(Object.keys(filesIn(join(root, 'dist'))).map(extname).sort()).toEqual(['.html', '.js', '.png', '.png']);
});

// Builds dist/ from src/ and from what Emscripten has linked. Usage: node build.mjs WASM_FOLDER PLAYER_WASM LICENCES_FOLDER
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import ts from 'typescript';

const [wasm, playerWasm, licences] = process.argv.slice(2).map(path => resolve(path));
process.chdir(import.meta.dirname);
const ROOT = resolve('../..');
const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const PLUGINS = ['esbuild', 'next', 'rollup', 'rspack', 'vite', 'webpack'].map(name => `src/plugins/${name}.ts`);

const PLAYERS = ['src/player/three.ts', 'src/player/react.ts'];
// The player must load with no bundler, and the preview with no other package.
const INLINED_PACKAGES = ['@noble/hashes', 'fflate', 'three'];

const asExternal = (filter, path) => ({
  name: 'external',
  setup: plugin => plugin.onResolve({ filter }, () => ({ path, external: true })),
});

function copyFiles() {
  for (const name of ['converters', 'tools']) cpSync(join(wasm, `${name}.js`), `dist/${name}.cjs`);
  for (const name of ['converters.wasm', 'tools.wasm', 'pipeline.mjs']) cpSync(join(wasm, name), `dist/${name}`);
  for (const name of ['config', 'effect', 'lempo', 'manifest', 'report'])
    cpSync(join(ROOT, `libnebula/contracts/generated/${name}.schema.json`), `dist/${name}.schema.json`);
  cpSync(join(ROOT, 'LICENSE'), 'dist/LICENSE');
  cpSync(join(ROOT, 'docs'), 'dist/docs', { recursive: true, filter: path => !path.endsWith('images') });
  cpSync(licences, 'dist/licenses', { recursive: true });
  for (const name of INLINED_PACKAGES) cpSync(`node_modules/${name}/LICENSE`, `dist/licenses/${name}/LICENSE`);
  for (const name of ['index.html', 'page.css']) cpSync(`src/preview/page/${name}`, `dist/preview/${name}`);
}

async function bundleScripts() {
  const TOOLS_HASH = JSON.stringify(createHash('sha256').update(readFileSync('dist/tools.wasm')).digest('hex'));
  const common = {
    absWorkingDir: import.meta.dirname, bundle: true, packages: 'external', outdir: 'dist', entryNames: '[name]', target: 'es2022',
  };
  await build({
    ...common, entryPoints: ['src/index.ts'], format: 'esm', platform: 'neutral',
    plugins: [asExternal(/^#pipeline$/, './pipeline.mjs')],
  });
  await build({ ...common, entryPoints: PLUGINS, format: 'esm', platform: 'node', splitting: true, define: { TOOLS_HASH } });
  // CommonJS starts sooner, and it is what loaders and Emscripten's threads can load.
  await build({
    ...common, format: 'cjs', platform: 'node', outExtension: { '.js': '.cjs' },
    entryPoints: ['src/cli/cli.ts', 'src/node/node-host.ts', 'src/node/fetch-worker.ts', 'src/plugins/loader.ts',
      'src/plugins/asset-loader.ts', 'src/preview/preview-job.ts'],
    define: { TOOLS_HASH, 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
  });
}

async function bundlePlayer() {
  const contents = gzipSync(readFileSync(playerWasm), { level: 9 });
  const inlinedWasm = {
    name: 'player-wasm',
    setup(plugin) {
      plugin.onResolve({ filter: /^#player-wasm$/ }, ({ path }) => ({ path, namespace: 'wasm' }));
      plugin.onLoad({ filter: /./, namespace: 'wasm' }, () => ({ contents, loader: 'base64' }));
    },
  };
  const common = {
    absWorkingDir: import.meta.dirname, nodePaths: [resolve('node_modules')], bundle: true, format: 'esm', target: 'es2022', outdir: 'dist',
  };
  await build({ ...common, entryPoints: [PLAYERS[0]], external: ['three'], minify: true, plugins: [inlinedWasm] });
  await build({
    ...common, entryPoints: [PLAYERS[1]], packages: 'external', banner: { js: "'use client';" },
    plugins: [asExternal(/^\.\/three\.js$/, './three.js')],
  });
  await build({ ...common, entryPoints: ['src/preview/page/page.ts'], outdir: 'dist/preview', minify: true, plugins: [inlinedWasm] });
}

// On Windows a script is not told which command started it, so each command has a file.
function writeCommands() {
  mkdirSync('dist/bin');
  for (const [command, file] of Object.entries(bin)) {
    const words = [...command.split('-').slice(1).map(word => `'${word}'`), '...process.argv.slice(2)'];
    writeFileSync(file, `#!/usr/bin/env node\nrequire('../cli.cjs').main([${words.join(', ')}]);\n`, { mode: 0o755 });
  }
}

function writeTypes() {
  const { config } = ts.readConfigFile('../web/tsconfig.json', ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, '.');
  const { diagnostics } = ts.createProgram(['src/index.ts', ...PLUGINS, ...PLAYERS], {
    ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: ROOT, outDir: 'dist/types', noCheck: true,
    stripInternal: true,
  }).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

rmSync('dist', { recursive: true, force: true });
copyFiles();
await bundleScripts();
await bundlePlayer();
writeCommands();
writeTypes();

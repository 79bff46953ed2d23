// Builds dist/ from src/ and from what Emscripten has linked. Usage: node build.mjs WASM_FOLDER LICENCES_FOLDER
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

const [wasm, licences] = process.argv.slice(2).map(folder => resolve(folder));
process.chdir(import.meta.dirname);
const ROOT = resolve('../..');
const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const PLUGINS = ['esbuild', 'next', 'rollup', 'rspack', 'vite', 'webpack'].map(name => `src/plugins/${name}.ts`);

function copyFiles() {
  cpSync(join(wasm, 'tools.js'), 'dist/tools.cjs');
  for (const name of ['tools.wasm', 'pipeline.mjs']) cpSync(join(wasm, name), `dist/${name}`);
  cpSync(join(ROOT, 'libnebula/contracts/generated/effect.schema.json'), 'dist/effect.schema.json');
  cpSync(join(ROOT, 'LICENSE'), 'dist/LICENSE');
  cpSync(join(ROOT, 'docs'), 'dist/docs', { recursive: true, filter: path => !path.endsWith('images') });
  cpSync(licences, 'dist/licenses', { recursive: true });
}

async function bundleScripts() {
  const TOOLS_HASH = JSON.stringify(createHash('sha256').update(readFileSync('dist/tools.wasm')).digest('hex'));
  const common = {
    absWorkingDir: import.meta.dirname, bundle: true, packages: 'external', outdir: 'dist', entryNames: '[name]', target: 'es2022',
  };
  await build({
    ...common, entryPoints: ['src/index.ts'], format: 'esm', platform: 'neutral',
    plugins: [{
      name: 'pipeline',
      setup: plugin => plugin.onResolve({ filter: /^#pipeline$/ }, () => ({ path: './pipeline.mjs', external: true })),
    }],
  });
  await build({ ...common, entryPoints: PLUGINS, format: 'esm', platform: 'node', splitting: true, define: { TOOLS_HASH } });
  // CommonJS starts sooner, and it is what loaders and Emscripten's threads can load.
  await build({
    ...common, format: 'cjs', platform: 'node', outExtension: { '.js': '.cjs' },
    entryPoints: ['src/cli/cli.ts', 'src/node/node-host.ts', 'src/node/fetch-worker.ts', 'src/plugins/loader.ts',
      'src/plugins/asset-loader.ts'],
    define: { TOOLS_HASH, 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
  });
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
  const { diagnostics } = ts.createProgram(['src/index.ts', ...PLUGINS], {
    ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: ROOT, outDir: 'dist/types', noCheck: true,
  }).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

rmSync('dist', { recursive: true, force: true });
copyFiles();
await bundleScripts();
writeCommands();
writeTypes();

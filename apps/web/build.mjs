// Builds the package in the working directory into its dist/.
//
// What a package takes from its siblings and from the contracts is compiled in, types included. A dependency on a
// sibling would send npm to a registry for a name in the @nebula scope, which is not ours.
import { copyFileSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import ts from 'typescript';
import { build } from 'vite';

const ENTRY = 'src/index.ts';
const ROOT = join(import.meta.dirname, '../..');
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    lib: { entry: ENTRY, formats: ['es'], fileName: 'index' },
    target: 'es2022',
    sourcemap: true,
    minify: false,
    rolldownOptions: {
      external: id => !id.startsWith('.') && !isAbsolute(id),
      // A package with no dependencies can be served as it is.
      output: { minify: !dependencies },
    },
  },
});

const { config } = ts.readConfigFile(join(import.meta.dirname, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, import.meta.dirname);
const { diagnostics } = ts.createProgram([ENTRY], {
  ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: ROOT, outDir: 'dist/types',
  noCheck: true,
}).emit();
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
copyFileSync(join(ROOT, 'LICENSE'), 'dist/LICENSE');

// How each bundler builds main.js into dist/main.js, and how it watches. Each script prints "built" after a build.
import { installed, useVite } from './apps.mjs';
import { writeFiles } from '../../web/tests/support.mjs';

// The app's own rule for images would inline them.
const webpackLike = (name, importing) => `
  ${importing}
  import nebula from 'nebula-particles/${name}';
  const compiler = bundler({
    mode: 'production', entry: './main.js', plugins: [nebula(options)], optimization: { minimize: !watches },
    module: { rules: [{ test: /\\.png$/, type: 'asset/inline' }] }, performance: false,
    output: { path: process.cwd() + '/dist', clean: true },
  });
  const report = (error, stats) => {
    console.log(error ?? stats.toString('errors-warnings'), '\\nbuilt');
    if (!watches) process.exitCode = Number(Boolean(error) || stats.hasErrors());
  };
  if (watches) compiler.watch({}, report);
  else compiler.run(report);`;

const SCRIPTS = {
  webpack: webpackLike('webpack', `import bundler from 'webpack';`),
  rspack: webpackLike('rspack', `import { rspack as bundler } from '@rspack/core';`),
  rollup: `
    import json from '@rollup/plugin-json';
    import resolve from '@rollup/plugin-node-resolve';
    import nebula from 'nebula-particles/rollup';
    import { rollup, watch } from 'rollup';
    const config = { input: 'main.js', plugins: [json(), resolve(), nebula(options)], output: { dir: 'dist' } };
    if (watches) {
      watch(config).on('event', ({ code, error }) => console.log(error?.message ?? '', code === 'END' ? 'built' : ''));
    } else {
      await (await rollup(config)).write(config.output);
    }`,
  esbuild: `
    import { build, context } from 'esbuild';
    import nebula from 'nebula-particles/esbuild';
    const config = {
      entryPoints: ['main.js'], bundle: true, minify: true, format: 'esm', outdir: 'dist', loader: { '.png': 'dataurl' },
      plugins: [nebula(options), { name: 'report', setup: plugin => plugin.onEnd(() => console.log('built')) }],
    };
    await (watches ? (await context(config)).watch() : build(config));`,
};

const VITE = `
  import nebula from 'nebula-particles/vite';
  import { build } from 'vite';
  const watcher = await build({
    base: './', plugins: [nebula(options)],
    build: { target: 'es2022', watch: watches ? {} : null, rollupOptions: { input: 'main.js', output: { entryFileNames: 'main.js' } } },
  });
  if (watches) watcher.on('event', ({ code }) => code === 'END' && console.log('built'));`;

export const VITE_RELEASES = [5, 6, 7, 8];
export const BUNDLERS = [...Object.keys(SCRIPTS), ...VITE_RELEASES.map(release => `vite${release}`)];

// Writes build.mjs, which watches when it is given an argument.
export function useBundler(root, name, options = {}) {
  if (!SCRIPTS[name]) useVite(root, Number(name.at(-1)));
  const settings = `const options = ${JSON.stringify(options)}, watches = process.argv.length > 2;`;
  return writeFiles(root, { 'build.mjs': settings + (SCRIPTS[name] ?? VITE) });
}

export const NEXT = installed('next/dist/bin/next');

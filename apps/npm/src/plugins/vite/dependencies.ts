// Settings for packages that import an effect.
import { dirname, resolve } from 'node:path';
import type { Plugin as EsbuildPlugin } from 'esbuild';
import type { UserConfig } from 'vite';
import { crawlFrameworkPkgs } from 'vitefu';
import { name as PACKAGE } from '../../../package.json';
import { withSlashes } from '../../node/folders.js';
import { namesEffect } from '../matching.js';

const NAME = 'nebula:leave-effects';

// The dev server bundles packages ahead of time, without plugins. The import is left for later, as an absolute one.
function leftImport(source: string, importer = '.'): string | undefined {
  if (!namesEffect(source)) return undefined;
  return source.startsWith('.') ? withSlashes(resolve(dirname(importer), source)) : source;
}

const forEsbuild: EsbuildPlugin = {
  name: NAME,
  setup(build) {
    build.onResolve({ filter: /nebula/i }, ({ path, importer }) => {
      const left = leftImport(path, importer);
      return left === undefined ? undefined : { path: left, external: true };
    });
  },
};

const forRolldown = {
  name: NAME,
  resolveId(source: string, importer?: string) {
    const left = leftImport(source, importer);
    return left && { id: left, external: 'absolute' as const };
  },
};

// On a server and under Vitest, Node.js itself would load the package. One that depends on us is left to Vite.
async function packagesWithEffects(config: UserConfig): Promise<string[]> {
  const { ssr } = await crawlFrameworkPkgs({
    root: resolve(config.root ?? '.'),
    isBuild: true,
    viteUserConfig: config,
    isSemiFrameworkPkgByJson: ({ dependencies, peerDependencies }: Record<string, object | undefined>) =>
      PACKAGE in { ...dependencies, ...peerDependencies },
  });
  return ssr.noExternal;
}

export async function dependencySettings(config: UserConfig, hasRolldown: boolean): Promise<UserConfig> {
  const optimizeDeps = hasRolldown
    ? { rolldownOptions: { plugins: [forRolldown] } }
    : { esbuildOptions: { plugins: [forEsbuild] } };
  return { optimizeDeps, ssr: { noExternal: await packagesWithEffects(config) } };
}

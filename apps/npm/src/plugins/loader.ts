// The loader for webpack, Rspack and Turbopack.
import type { LoaderContext } from 'webpack';
import { pathFrom } from '../node/folders.js';
import { Cache } from './cache.js';
import type { AssetLink } from './effect-module.js';
import { importEffect, type Problem } from './import-effect.js';
import type { Project } from './options.js';
import { standInFor } from './stand-ins.js';

export interface LoaderOptions extends Project {
  bundler: 'webpack' | 'next-webpack' | 'turbopack';
}

// With a stack, a bundler would print our frames below the user's mistake.
const toError = ({ message }: Problem) => Object.assign(new Error(message), { stack: '', hideStack: true });

// The ! turns off the project's loaders for images. Next makes an object of an imported image, and knows no sounds.
function linkFor(path: string, bundler: LoaderOptions['bundler']): AssetLink {
  if (bundler === 'webpack') return { from: `!${path}` };
  return { url: () => `new URL(${JSON.stringify(path)}, import.meta.url).href` };
}

export default function load(this: LoaderContext<LoaderOptions>): Promise<string> {
  const { bundler, ...project } = this.getOptions();
  return importEffect(this.resourcePath, project, {
    watch: (present, absent) => {
      for (const path of present) this.addDependency(path);
      // Turbopack does not watch missing dependencies, but takes a plain one that is absent.
      for (const path of absent) (bundler === 'turbopack' ? this.addDependency : this.addMissingDependency)(path);
    },
    warn: problem => this.emitWarning(toError(problem)),
    fail: problem => {
      throw toError(problem);
    },
    isProduction: this.mode === 'production',
    link: asset => {
      // The bundler's own cache may outlive node_modules. The effect is then read again, which restores the file.
      this.addDependency(asset);
      const file = bundler === 'turbopack' ? standInFor(asset, new Cache(project.root)) : asset;
      return linkFor(pathFrom(this.context, file), bundler);
    },
  });
}

// Answering before the file is read keeps every other loader away from it. A bundle is no text.
export const pitch = load;
export const raw = true;

// Which imports are effects.
import { relative } from 'node:path';
import picomatch from 'picomatch';
import { withSlashes } from '../node/folders.js';
import type { Project } from './options.js';

export const EFFECT_QUERY = /[?&]nebula(?:[&=]|$)/;
export const BUNDLE_NAME = /\.nebula$/i;

export function splitQuery(id: string): [path: string, query: string] {
  const start = id.includes('?') ? id.indexOf('?') : id.length;
  return [id.slice(0, start), id.slice(start)];
}

/** Whether an import says that it is an effect. With another query, such as `?url`, it asks for the file itself. */
export function namesEffect(id: string): boolean {
  return EFFECT_QUERY.test(id) || (BUNDLE_NAME.test(id) && !id.includes('?'));
}

export function includeGlobs({ root, options }: Project): { included: string[]; excluded: string[] } {
  const globs = [options.include ?? []].flat();
  const fromRoot = (glob: string) => withSlashes(glob).replace(`${withSlashes(root)}/`, '').replace(/^\.\//, '');
  return {
    included: globs.filter(glob => !glob.startsWith('!')).map(fromRoot),
    excluded: globs.filter(glob => glob.startsWith('!')).map(glob => fromRoot(glob.slice(1))),
  };
}

// A bundler asks about every module, so the globs are compiled once.
const matchers = new WeakMap<Project, (path: string) => boolean>();

/** Whether `include` matches the file at an absolute path. */
export function isIncluded(file: string, project: Project): boolean {
  if (!matchers.has(project)) {
    const { included, excluded } = includeGlobs(project);
    matchers.set(project, picomatch(included, { dot: true, ignore: excluded }));
  }
  return matchers.get(project)!(withSlashes(relative(project.root, file)));
}

// Under Rollup and Vite an effect is a module of our own, so that no plugin for JSON or TypeScript takes it for its.
import { basename, relative } from 'node:path';
import { withSlashes } from '../node/folders.js';
import { hashOf } from './inputs.js';
import { isIncluded, namesEffect, splitQuery } from './matching.js';
import type { Project } from './options.js';

type Resolve = (source: string) => Promise<{ id: string; external?: unknown } | null>;

// Only what has been resolved can be loaded, so a browser cannot ask a dev server for a file by making up an id.
const filesById = new Map<string, string>();

export const fileOf = (id: string): string | undefined => filesById.get(id);

/** The id holds nothing of this machine, since it reaches chunk names and manifests. */
export function idFor(file: string, { root }: Project): string {
  const name = basename(file).replace(/\.[^.]*$/, '').replace(/[^\w-]/g, '_');
  const id = `\0nebula:${hashOf(withSlashes(relative(root, file))).slice(0, 12)}/${name}.js`;
  filesById.set(id, file);
  return id;
}

/** The file of the effect that an import asks for, if it does. */
export async function findEffect(source: string, importer: string | undefined, project: Project, resolve: Resolve) {
  // Vite resolves a file that we watch as if our module imported it.
  if (source.startsWith('\0') || fileOf(importer ?? '')) return undefined;
  const [path, query] = splitQuery(source);
  const isNamed = namesEffect(source);
  if (!isNamed && (query !== '' || project.options.include === undefined)) return undefined;
  const resolved = await resolve(path);
  if (!resolved || resolved.external) return undefined;
  // Another resolver may have asked us in turn.
  const file = fileOf(resolved.id) ?? splitQuery(resolved.id)[0];
  return isNamed || isIncluded(file, project) ? file : undefined;
}

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

/** The first of `start` and the folders above it that holds one of `names`. */
export function findUp(start: string, ...names: string[]): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (names.some(name => existsSync(join(folder, name)))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

export function isInside(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below.split(sep)[0] !== '..' && !isAbsolute(below);
}

export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The way from a folder to `path`, as an import or a URL spells it. */
export function pathFrom(folder: string, path: string): string {
  const way = relative(folder, path);
  if (isAbsolute(way)) return withSlashes(way);
  return withSlashes(isInside(folder, path) ? `./${way}` : way);
}

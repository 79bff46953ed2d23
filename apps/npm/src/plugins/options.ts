import { failure } from '../diagnostics.js';
import type { Limits } from '../pipeline/types.js';

export interface Options {
  /** Globs, from the project's root, for files that are effects even without `?nebula`. One with a ! leaves files out. */
  include?: string | string[];
  /** More folders to look in for textures and sounds. */
  assetRoots?: string[];
  /** Fetches assets from the http(s) URLs that effects name. */
  allowNetwork?: boolean;
  /** A ref that is not found locally is fetched from URL/<hash>. */
  assetUrls?: string[];
  /** Makes textures smaller in production builds. `true` keeps every pixel, unless the config has a quality, which is in decibels. */
  optimize?: boolean | { quality?: number | 'lossless' };
  limits?: Partial<Limits>;
}

/** The options, and the folder that their paths start from. It is plain data, since a loader gets it as JSON. */
export interface Project {
  root: string;
  options: Options;
}

function listOfTexts(name: string, value: unknown): string[] | undefined {
  if (value === undefined) return undefined;
  const list: unknown[] = [value].flat();
  if (list.every(item => typeof item === 'string')) return list;
  throw failure('usage', `the option ${name} must be text, or a list of texts`);
}

/** Checks the options that are used here, and leaves the rest to the C++. The copy stands for one use of the plugin. */
export function ownOptions(given: Options): Options {
  return { ...given, include: listOfTexts('include', given.include), assetRoots: listOfTexts('assetRoots', given.assetRoots) };
}

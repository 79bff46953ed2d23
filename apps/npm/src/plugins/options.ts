import type { Limits } from '../pipeline/types.js';

export interface Options {
  /** Globs, from the project's root, for files that are effects even when they are imported without `?nebula`. */
  include?: string | string[];
  /** More folders to look in for textures and sounds. */
  assetRoots?: string[];
  /** Fetches assets from the http(s) URLs that effects name. */
  allowNetwork?: boolean;
  /** A ref that is not found locally is fetched from URL/<hash>. */
  assetUrls?: string[];
  limits?: Partial<Limits>;
}

/** The options, and the folder that their paths start from. It is plain data, since a loader gets it as JSON. */
export interface Project {
  root: string;
  options: Options;
}

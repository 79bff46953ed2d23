// Gives Turbopack the asset that a file of stand-ins.ts stands for.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LoaderContext } from 'webpack';
import { ASSET_QUERY } from './stand-ins.js';

export default function load(this: LoaderContext<unknown>): Buffer {
  return readFileSync(join(this.context, ASSET_QUERY.exec(this.resourceQuery)![1]!));
}

export const raw = true;

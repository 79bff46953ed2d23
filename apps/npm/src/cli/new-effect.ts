// `nebula init --new NAME`.
import { dirname, join, resolve } from 'node:path';
import { name as PACKAGE } from '../../package.json';
import { failure } from '../diagnostics.js';
import { findUp, pathFrom } from '../node/folders.js';
import { createFile } from './create-file.js';
import TEMPLATE from './template.json';

const SCHEMA = 'dist/effect.schema.json';

// The way through the project's own node_modules lasts. Where this file really lies may change with each release.
function schemaFor(folder: string): string {
  const installed = join('node_modules', PACKAGE, SCHEMA);
  const project = findUp(folder, installed) ?? findUp(folder, 'package.json') ?? process.cwd();
  return pathFrom(folder, join(project, installed));
}

/** Returns what to tell the user. */
export function startEffect(name: string): string {
  if (!/(^|[\\/])[^\\/.]+(\.json)?$/i.test(name)) throw failure('usage', '--new needs a name, such as sparks or src/fx/sparks');
  const file = /\.json$/i.test(name) ? name : `${name}.json`;
  const effect = { $schema: schemaFor(dirname(resolve(file))), ...TEMPLATE };
  if (!createFile(file, `${JSON.stringify(effect, null, 2)}\n`)) throw failure('usage', `${file} exists: choose another name`);
  return `wrote ${file}`;
}

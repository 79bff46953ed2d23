// The folder that keeps compiled effects between builds. Bundlers take the assets from it as they would any file.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findUp } from '../node/folders.js';
import { hashOf } from './inputs.js';

function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

// Another build may be reading or writing the same file.
function replace(file: string, content: Uint8Array): void {
  const isThere = () => readIfPresent(file)?.equals(content);
  if (isThere()) return;
  const temporary = `${file}.${randomUUID()}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(temporary, content);
  try {
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary);
    // Windows does not replace a file that the other build has open.
    if (!isThere()) throw error;
  }
}

export class Cache {
  readonly #folder: string;

  // Vite's own cache folder would not do: Vitest leaves all that is in it to Node.js.
  constructor(root: string) {
    this.#folder = join(findUp(root, 'package.json') ?? root, 'node_modules/.cache/nebula');
  }

  /** `name` is assets/<hash>.<extension>, so effects share what they have in common. */
  assetFile(name: string): string {
    return join(this.#folder, name);
  }

  hasAsset(name: string): boolean {
    const bytes = readIfPresent(this.assetFile(name));
    return bytes !== undefined && name.includes(hashOf(bytes));
  }

  writeAsset(name: string, bytes: Uint8Array): void {
    replace(this.assetFile(name), bytes);
  }

  /** A damaged entry is no entry. */
  read(key: string): unknown {
    const [hash, json = ''] = readIfPresent(this.entryFile(key))?.toString().split('\n') ?? [];
    return hash === hashOf(json) ? JSON.parse(json) : undefined;
  }

  write(key: string, value: unknown): void {
    const json = JSON.stringify(value);
    replace(this.entryFile(key), Buffer.from(`${hashOf(json)}\n${json}`));
  }

  entryFile(key: string): string {
    return join(this.#folder, 'effects', hashOf(key));
  }
}

import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EXTENSIONS, type AssetRef } from '../../../../libnebula/contracts/generated/contracts.js';
import { mediaTypeOf, type MediaType } from '../../assets/src/media-type.js';
import { hexOf } from '../../assets/src/ref.js';
import type { BundleResolver } from '../../bundle/src/index.js';

function extensionOf(bytes: Uint8Array, declared = ''): string {
  const type = mediaTypeOf(bytes) ?? declared;
  return Object.hasOwn(EXTENSIONS, type) ? EXTENSIONS[type as MediaType] : 'bin';
}

/** Writes an asset into `folder`, and returns its path. The name is the hash, so bundles share what they have in common. */
export async function unpackAsset(bundle: BundleResolver, ref: AssetRef, folder: string): Promise<string> {
  const bytes = (await bundle.resolve(ref))!;
  const declared = bundle.manifest.assets.find(item => item.ref === ref)?.mime;
  const file = join(folder, `${hexOf(ref)}.${extensionOf(bytes, declared)}`);
  const isThere = () => readFile(file).then(found => found.equals(bytes), () => false);
  if (await isThere()) return file;

  // Another build may be reading or writing the same file.
  const temporary = `${file}.${randomUUID()}.tmp`;
  await mkdir(folder, { recursive: true });
  await writeFile(temporary, bytes);
  await rename(temporary, file);
  return file;
}

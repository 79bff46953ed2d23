import type { Diagnostic } from '../diagnostics.js';
import { call, decode, type Answer } from '../wasm/call.js';
import { assetArguments, sourceArgument } from './arguments.js';
import { withPipeline, type Operation } from './module.js';
import type {
  BakeOptions, Baked, Bytes, Files, MigrateOptions, Migrated, ReadOptions, SheetDescription, Source, UnpackOptions,
  VerifyOptions,
} from './types.js';

async function run<Fields>(name: Operation, source: Source, given: ReadOptions | null): Promise<Answer & Fields> {
  const { assets, ...options } = given ?? {};
  const args = [await sourceArgument(source), ...await assetArguments(assets ?? {})];
  return withPipeline(pipeline => call<Operation, Fields>(pipeline, name, options, args));
}

/** Brings an effect to the current version, without changing how it looks. */
export async function migrate(source: Source, options: MigrateOptions = {}): Promise<Migrated> {
  const { text, files, diagnostics } = await run<{ text?: string }>('migrate', source, options);
  return { text, assets: Object.fromEntries(files), diagnostics };
}

/** The bytes of a .nebula file, the same as `nebula pack` writes. */
export async function pack(source: Source, options: ReadOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  return (await run('pack', source, options)).files.get('bundle')!;
}

/** Verifies a bundle, and gives its files: system.json, manifest.json and assets/<hash>. */
export async function unpack(bundle: Bytes, options: UnpackOptions = {}): Promise<Files> {
  return Object.fromEntries((await run('unpack', bundle, options)).files);
}

/** What will go wrong in the browser. An effect that does not even open is a finding too, and is not thrown. */
export async function verify(source: Source, options: VerifyOptions = {}): Promise<Diagnostic[]> {
  return (await run('verify', source, options)).diagnostics;
}

/** Draws an effect as a sprite sheet, framed and timed for you unless `options` say otherwise. */
export async function bake(source: Source, options: BakeOptions = {}): Promise<Baked> {
  const { files, diagnostics } = await run('bake', source, options);
  return {
    png: files.get('png')!,
    description: JSON.parse(decode(files.get('description'))) as SheetDescription,
    animation: files.get('animation'),
    wav: files.get('wav'),
    diagnostics,
  };
}

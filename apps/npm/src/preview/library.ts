// The effects that the preview shows. The page can name an effect only as `names` does, and never by a path.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withSlashes } from '../node/folders.js';
import { Stamps } from '../node/stamps.js';
import { splitEffectFiles, withTools, type Tools } from '../node/tools.js';
import { call, type Answer } from '../wasm/call.js';
import type { Job } from './preview-job.js';
import type { Change, Message, Reading, Study } from './protocol.js';

interface Listed {
  file: string;
  name: string;
}

interface Opened {
  stamps: Stamps;
  assets: Answer['files'];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

// A folder changes with every file in it, so one that was only passed through is not watched.
function watching<Result>(stamps: Stamps, work: (tools: Tools) => Result): Promise<Result> {
  return withTools(tools => {
    tools.host.observers.onLookup = path => isFolder(path) || stamps.add(path);
    return work(tools);
  });
}

export class Library {
  readonly #inputs: string[];
  readonly #opened = new Map<string, Opened>();
  #files = new Map<string, string>();
  #listing = new Stamps();

  constructor(inputs: string[]) {
    this.#inputs = inputs;
  }

  /** Searches the inputs again, and returns the names of their effects. */
  async names(): Promise<string[]> {
    const stamps = new Stamps();
    const { effects, folders } = await watching(stamps, tools =>
      call<'listEffects', { effects: Listed[]; folders: string[] }>(tools, 'listEffects', {}, this.#inputs));
    for (const folder of folders) stamps.add(folder);
    this.#listing = stamps;
    // Two inputs may hold the same name.
    this.#files = new Map(effects.map(({ file, name }) => [this.#inputs.length > 1 ? withSlashes(file) : name, file]));
    return [...this.#files.keys()];
  }

  has(name: string): boolean {
    return this.#files.has(name);
  }

  async read(name: string): Promise<Reading> {
    const stamps = new Stamps();
    const { files, messages, bytes, assets, target, framing } = await watching(stamps, tools =>
      call<'readEffect', Reading>(tools, 'readEffect', {}, [this.#files.get(name)!]));
    const { json, assetFiles } = splitEffectFiles(files);
    this.#opened.set(name, { stamps, assets: assetFiles });
    return { json, messages, bytes, assets, target, framing };
  }

  study(name: string, signal: AbortSignal): Promise<Study> {
    return this.#runJob('studyEffect', name, signal);
  }

  async findings(name: string, signal: AbortSignal): Promise<Message[]> {
    return (await this.#runJob<{ messages: Message[] }>('verifyEffect', name, signal)).messages;
  }

  /** Saves the camera in the effect's config, and returns that file's name. */
  saveCamera(name: string, camera: unknown): Promise<string> {
    return watching(new Stamps(), tools =>
      call<'saveCamera', { config: string }>(tools, 'saveCamera', { camera }, [this.#files.get(name)!]).config);
  }

  /** `path` is assets/<hash>, for an asset of an effect that has been read. */
  asset(path: string): Uint8Array | undefined {
    return [...this.#opened.values()].find(({ assets }) => assets.has(path))?.assets.get(path);
  }

  /** What has changed since the last call. */
  changes(): Change[] {
    const saved = [...this.#opened].filter(([, { stamps }]) => stamps.haveChanged()).map(([name]) => ({ name }));
    return this.#listing.haveChanged() ? [...saved, {}] : saved;
  }

  // A heavy effect runs for seconds. In a process of its own it holds up no save, and ends when the page moves on.
  async #runJob<Result>(job: Job, name: string, signal: AbortSignal): Promise<Result> {
    const args = [join(import.meta.dirname, 'preview-job.cjs'), job, this.#files.get(name)!];
    const { stdout } = await promisify(execFile)(process.execPath, args, { signal, maxBuffer: Infinity });
    return JSON.parse(stdout) as Result;
  }
}

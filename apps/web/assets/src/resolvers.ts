import type { AssetRef } from '../../../../libnebula/contracts/generated/contracts.js';
import { fail, type NebulaError } from './error.js';
import { checkHash, hexOf, refOf } from './ref.js';

/** A store of assets of any kind, named by their hashes. */
export interface AssetResolver {
  /** The bytes, or undefined when the store lacks them. */
  resolve(ref: AssetRef): Promise<Uint8Array | undefined>;
  has(ref: AssetRef): Promise<boolean>;
}

export class MemoryResolver implements AssetResolver {
  readonly #assets = new Map<AssetRef, Uint8Array>();

  async add(bytes: Uint8Array): Promise<AssetRef> {
    const ref = await refOf(bytes);
    this.#assets.set(ref, bytes);
    return ref;
  }

  resolve(ref: AssetRef): Promise<Uint8Array | undefined> {
    return Promise.resolve(this.#assets.get(ref));
  }

  async has(ref: AssetRef): Promise<boolean> {
    return !!(await this.resolve(ref));
  }
}

/** Gets `{base}/{hash}`. `init` goes to each fetch. */
export class HttpResolver implements AssetResolver {
  readonly #base: string;
  readonly #init: RequestInit | undefined;

  constructor(base: string | URL, init?: RequestInit) {
    this.#base = String(base).replace(/([^/])$/, '$1/');
    this.#init = init;
  }

  async resolve(ref: AssetRef): Promise<Uint8Array | undefined> {
    const url = this.#base + hexOf(ref);
    const bytes = await this.#request(url, 'GET');
    return bytes && checkHash(bytes, ref, url);
  }

  async has(ref: AssetRef): Promise<boolean> {
    return !!(await this.#request(this.#base + hexOf(ref), 'HEAD'));
  }

  async #request(url: string, method: string): Promise<Uint8Array | undefined> {
    try {
      const response = await fetch(url, { ...this.#init, method });
      if (response.status === 404 || response.status === 410) return;
      if (!response.ok) throw Error(`status ${response.status}`);
      const bytes = new Uint8Array(await response.arrayBuffer());
      // The host of a single-page app answers with its page where it has no file.
      const isPage = response.headers.get('content-type')?.startsWith('text/html') && !url.endsWith(hexOf(await refOf(bytes)));
      return isPage ? undefined : bytes;
    } catch (cause) {
      fail('cannot-read', `${url}: ${String(cause)}`, { cause });
    }
  }
}

/** Asks each resolver in turn. One that cannot be reached is passed over, but damage is never hidden. */
export class ChainResolver implements AssetResolver {
  readonly #resolvers: AssetResolver[];

  constructor(resolvers: AssetResolver[]) {
    this.#resolvers = resolvers;
  }

  resolve(ref: AssetRef): Promise<Uint8Array | undefined> {
    return this.#first(resolver => resolver.resolve(ref));
  }

  async has(ref: AssetRef): Promise<boolean> {
    return !!(await this.#first(resolver => resolver.has(ref)));
  }

  async #first<T>(ask: (resolver: AssetResolver) => Promise<T>): Promise<T | undefined> {
    let failure: NebulaError | undefined;
    for (const resolver of this.#resolvers) {
      const answer = await ask(resolver).catch((error: NebulaError) => {
        if (error.code !== 'cannot-read') throw error;
        failure ??= error;
      });
      if (answer) return answer;
    }
    if (failure) throw failure;
  }
}

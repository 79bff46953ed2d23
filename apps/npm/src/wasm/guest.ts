const encoder = new TextEncoder();

/** The memory of a module, as its host sees it. Addresses and sizes past 2 GB arrive as negative numbers. */
export class Guest {
  #held: Uint8Array = new Uint8Array();

  // The memory grows, perhaps on another thread, so no view of it is kept.
  constructor(private readonly memory: () => ArrayBufferLike) {}

  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.memory(), address >>> 0, size >>> 0);
  }

  /** The bytes of a C string, without its NUL. */
  string(address: number): Uint8Array {
    const rest = new Uint8Array(this.memory(), address >>> 0);
    return rest.subarray(0, rest.indexOf(0));
  }

  writeDoubles(address: number, values: number[]): void {
    new Float64Array(this.memory(), address >>> 0, values.length).set(values);
  }

  /** Keeps bytes until the module has made room for them and calls take(). Returns their length. */
  hold(content: Uint8Array | string): number {
    this.#held = typeof content === 'string' ? encoder.encode(content) : content;
    return this.#held.length;
  }

  take(address: number): void {
    this.bytes(address, this.#held.length).set(this.#held);
    this.#held = new Uint8Array();
  }
}

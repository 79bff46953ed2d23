export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function systemError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

const neverChanged = new Int32Array(new SharedArrayBuffer(4));

export function sleep(milliseconds: number): void {
  Atomics.wait(neverChanged, 0, 0, milliseconds);
}

/** Tries `action` again while it fails with one of `codes`. The C++ is waiting, so this blocks. */
export function retrying<Result>(codes: string[], mostMilliseconds: number, action: () => Result): Result {
  const deadline = Date.now() + mostMilliseconds;
  for (let pause = 0.1; ; pause = Math.min(pause * 2, 50)) {
    try {
      return action();
    } catch (error) {
      if (!codes.includes(codeOf(error) ?? '') || Date.now() >= deadline) throw error;
      sleep(pause);
    }
  }
}

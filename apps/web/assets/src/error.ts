import type { DiagnosticCode } from '../../../../libnebula/contracts/generated/contracts.js';

/** The one way that the packages fail. `code` is the one that the command-line tools give. */
export class NebulaError extends Error {
  override name = 'NebulaError';
  declare readonly code: DiagnosticCode;

  constructor(code: DiagnosticCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  // Each package holds a copy of this class.
  static override [Symbol.hasInstance](value: unknown): value is NebulaError {
    return (value as Error | undefined)?.name === 'NebulaError';
  }
}

export function fail(code: DiagnosticCode, message: string, options?: ErrorOptions): never {
  throw new NebulaError(code, message, options);
}

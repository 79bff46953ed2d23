import type { DiagnosticCode } from '../../../libnebula/contracts/generated/contracts.js';

export type Severity = 'error' | 'warning' | 'info';

/** One finding, as the tools print it with --json. Its text may quote the input, so escape it where it is shown. */
export interface Diagnostic {
  code: DiagnosticCode;
  severity: Severity;
  message: string;
  fix?: string;
  /** A JSON pointer into the effect as it was saved. */
  pointer: string;
  /** Lines and columns count from 1. They are 0 when the finding has no place. */
  line: number;
  column: number;
}

function describe({ line, column, code, message, fix }: Diagnostic): string {
  const place = line > 0 ? `${line}:${column}: ` : '';
  return `${place}error[${code}]: ${message}${fix ? `\n  fix: ${fix}` : ''}`;
}

/** The one way in which a function of this package fails. */
export class NebulaError extends Error {
  override readonly name = 'NebulaError';
  /** That of the first error. */
  readonly code: DiagnosticCode;

  /** At least one of `diagnostics` is an error. */
  constructor(readonly diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(found => found.severity === 'error');
    super(errors.map(describe).join('\n'));
    this.code = errors[0]!.code;
  }
}

/** An error that has no place in an effect. */
export function failure(code: DiagnosticCode, message: string, fix?: string): NebulaError {
  return new NebulaError([{ code, severity: 'error', message, ...(fix && { fix }), pointer: '', line: 0, column: 0 }]);
}

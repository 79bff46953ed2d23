// Not every caller has a type checker. Each of these throws a usage error.
import { failure } from '../diagnostics.js';

function refuse(name: string, value: unknown, wanted: string): never {
  throw failure('usage', `${name} is ${typeof value === 'string' ? JSON.stringify(value) : String(value)}, and must be ${wanted}`);
}

export function amount(name: string, value: number): number {
  return Number.isFinite(value) && value >= 0 && value < 1e15 ? value : refuse(name, value, 'a finite number, 0 or more');
}

export function whole(name: string, value: number, least = 0, most = 2 ** 31 - 1): number {
  const fits = Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(name, value, `a whole number from ${least} to ${most}`);
}

export function choice<Value>(name: string, value: Value, choices: Value[]): Value {
  return choices.includes(value) ? value : refuse(name, value, `one of ${choices.join(', ')}`);
}

/** For what is left of an object of options, which is most likely a misspelling. */
export function noneLeft(rest: object, taker: string): void {
  const [name] = Object.keys(rest);
  if (name !== undefined) throw failure('usage', `${taker} has no option ${JSON.stringify(name)}`);
}

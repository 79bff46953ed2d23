import { fail } from '../../assets/src/error.js';
import { checkLimit, type Limits } from './limits.js';
import { quote } from './messages.js';

// A string, with its colon if it is a key; a bracket; or a number.
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]|\d[\d.eE+-]*/g;

/** Refuses what JSON.parse lets pass, and the tools do not. `text` is valid JSON. */
function checkStructure(text: string, name: string, limits: Partial<Limits>): void {
  const open: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(TOKEN)) {
    if (token === '{' || token === '[') {
      checkLimit(limits, 'nesting', open.push(new Set()), name);
    } else if (token === '}' || token === ']') {
      open.pop();
    } else if (!string) {
      if (Number(token) === Infinity) fail('non-finite-number', `${name} holds ${quote(token)}, which is too large`);
    } else if (colon) {
      const [key, keys] = [JSON.parse(string) as string, open.at(-1)!];
      if (keys.has(key)) fail('duplicate-key', `${name} has the key ${quote(key)} twice in one object`);
      keys.add(key);
    }
  }
}

function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    fail('bad-encoding', `${name} is not UTF-8 text`);
  }
}

export function parseJson(bytes: Uint8Array, name: string, limits: Partial<Limits>): unknown {
  const text = decode(bytes, name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)$/.exec(message)?.[1];
    const line = position ? ` (line ${text.slice(0, Number(position)).split('\n').length})` : '';
    fail('syntax', `${name} is not JSON: ${message}${line}`);
  }
  checkStructure(text, name, limits);
  return value;
}

import { fail } from '../../assets/src/error.js';

/** A stranger's text, made safe and short enough for a message. */
export const quote = (text: string): string => JSON.stringify(text.length > 100 ? `${text.slice(0, 100)}...` : text);

export function failDamaged(cause: string): never {
  fail('bundle-damaged', `the bundle is damaged: ${cause}. Get the file again, or pack the effect again`);
}

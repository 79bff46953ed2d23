import type { AssetRef, Effect } from '../../../../libnebula/contracts/generated/contracts.js';
import { isObject, replaceRefs } from '../../assets/src/document.js';

class Variable {
  constructor(readonly name: string) {}
}

// JSON.stringify would lose -0, and in a literal a plain "__proto__" key sets the prototype.
function expression(value: unknown): string {
  if (value instanceof Variable) return value.name;
  if (Array.isArray(value)) return `[${value.map(expression).join(',')}]`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  const key = (name: string) => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  return `{${Object.entries(value).map(([name, item]) => `${key(name)}:${expression(item)}`).join(',')}}`;
}

/** A module whose default export is the effect, with each ref replaced by the default export of `importFor(ref)`. */
export async function effectModule(effect: Effect, importFor: (ref: AssetRef) => Promise<string>): Promise<string> {
  const variables = new Map<AssetRef, Variable>();
  const linked = replaceRefs(effect, ref => {
    if (!variables.has(ref)) variables.set(ref, new Variable(`asset${variables.size}`));
    return variables.get(ref);
  });
  const lines: string[] = [];
  for (const [ref, { name }] of variables) lines.push(`import ${name} from ${JSON.stringify(await importFor(ref))};`);
  return [...lines, `export default ${expression(linked)};\n`].join('\n');
}

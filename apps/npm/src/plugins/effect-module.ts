// The script that stands for an effect: its data, and the URLs of its assets. It reads:
//
//   import file0 from "/project/node_modules/.cache/nebula/assets/0a1b.png";
//   const url0 = JSON.stringify(file0);
//   const effect = JSON.parse(['{"emitters":[{"texture":', url0, '}]}'].join(''));
//   export default effect;
import { SAVES_KEY } from '../saves.js';

/** How a bundler's scripts get the URL of a file. */
export interface AssetLink {
  /** A module whose default export is the URL. */
  from?: string;
  /** Makes the expression for the URL. It is given the name of that export. */
  url?: (imported: string) => string;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const ESCAPE_OR_PUNCTUATION = /\\.|[^a-zA-Z0-9 ]/g;

// Bundlers replace words such as __VITE_PRELOAD__ and process.env.NODE_ENV even inside strings, and a script may be
// pasted into a page. An escape that only JSON.parse undoes hides the effect's text from all that, and from minifiers.
function hidePunctuation(literal: string): string {
  const hide = (match: string) => (match.length > 1 ? match : `\\u${match.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${literal.slice(1, -1).replace(ESCAPE_OR_PUNCTUATION, hide)}"`;
}

/** What a page sends, with the module's id, when no player took a save. Before Vite 8, invalidate() ignores virtual modules. */
export const UNHEARD_SAVE = 'nebula:unheard-save';

// A player that has loaded the effect swaps it in place. With none, the save goes on to the importers, as any other does.
const announceSaves = (id: string) => `if (import.meta.hot?.data) {
  const saves = import.meta.hot.data.saves ??= { listeners: new Set() };
  saves.latest = Object.defineProperty(effect, Symbol.for('${SAVES_KEY}'), { value: saves });
  import.meta.hot.accept(next => {
    if (saves.listeners.size === 0) import.meta.hot.send('${UNHEARD_SAVE}', ${hidePunctuation(JSON.stringify(id))});
    else if (next) saves.listeners.forEach(listener => listener());
  });
}
`;

/** `links` has an entry for each string in `json` that is to become a URL. */
export function effectModule(json: string, links: Map<string, AssetLink>, hotId?: string): string {
  const lines: string[] = [];
  const variables = new Map<string, string>();
  for (const [text, { from, url = (imported: string) => imported }] of links) {
    const index = variables.size;
    if (from !== undefined) lines.push(`import file${index} from ${JSON.stringify(from)};`);
    lines.push(`const url${index} = /* @__PURE__ */ JSON.stringify(${url(`file${index}`)});`);
    variables.set(JSON.stringify(text), `url${index}`);
  }
  // JSON holds no raw NUL, so that can mark where a variable goes.
  const marked = json.replace(JSON_STRING, literal =>
    (variables.has(literal) ? `\0${variables.get(literal)}\0` : hidePunctuation(literal)));
  const parts = marked.split('\0').map((part, index) => (index % 2 === 0 ? JSON.stringify(part) : part));
  lines.push(`const effect = /* @__PURE__ */ JSON.parse([${parts.join(', ')}].join(''));`, 'export default effect;');
  return [...lines, hotId ? announceSaves(hotId) : ''].join('\n');
}

// The library, with its search. The chosen effect is in the address, so a reload or a link keeps it.
import { byId, element } from './dom.js';

const search = byId<HTMLInputElement>('search');
const list = byId('library');
const links = () => Array.from(list.querySelectorAll('a'));
const hashOf = (name: string) => `#${new URLSearchParams({ effect: name })}`;

let names: string[] = [];

export const chosenName = (): string | undefined => new URLSearchParams(location.hash.slice(1)).get('effect') ?? names[0];

function markChosen(): void {
  for (const link of links()) link.ariaCurrent = link.textContent === chosenName() ? 'page' : null;
}

function showMatches(): void {
  const words = search.value.toLowerCase().normalize().split(/\s+/);
  const matches = names.filter(name => words.every(word => name.toLowerCase().normalize().includes(word)));
  list.replaceChildren(...matches.map(name => element('li', {}, element('a', { href: hashOf(name) }, name))));
  const nothing = names.length > 0 ? 'No effect has that name.' : 'There is no effect here yet.';
  byId('library-note').textContent = matches.length > 0 ? '' : nothing;
  markChosen();
}

export function showNames(found: string[]): void {
  // Drawing the same list again would take the focus away.
  if (found.length > 0 && JSON.stringify(found) === JSON.stringify(names)) return;
  names = found;
  if (!location.hash && names[0] !== undefined) history.replaceState(null, '', hashOf(names[0]));
  showMatches();
}

function moveFocus(event: KeyboardEvent): void {
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!way) return;
  const stops = [search, ...links()];
  stops[stops.indexOf(event.target as HTMLAnchorElement) + way]?.focus();
  event.preventDefault();
}

search.addEventListener('input', showMatches);
search.addEventListener('keydown', event => event.key === 'Enter' && links()[0]?.click());
list.parentElement!.addEventListener('keydown', moveFocus);
addEventListener('hashchange', markChosen);
addEventListener('keydown', event => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.select();
  search.focus();
});

// How a dev server tells the player of a save. An imported effect carries one of these under a symbol.
export const SAVES_KEY = 'nebula.saves';

export interface Saves {
  latest: object;
  listeners: Set<() => void>;
}

export const savesOf = (source: unknown): Saves | undefined =>
  (source as Record<symbol, Saves> | undefined)?.[Symbol.for(SAVES_KEY)];

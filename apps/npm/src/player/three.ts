// nebula-particles/three
export { NebulaError, type Diagnostic } from '../diagnostics.js';
export type { Effect } from './effect.js';
export { Player, type PlayerOptions } from './player.js';
export type { PlayOptions, Run } from './run.js';
export type { EffectSource, Emitter, ReadOptions } from './source.js';
export type { AudioOutput } from './speaker.js';

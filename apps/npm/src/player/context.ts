import type { NebulaError } from '../diagnostics.js';
import type { Core } from './core.js';
import type { Playback } from './playback.js';
import type { PlayerSpace } from './pose.js';
import type { Speaker } from './speaker.js';
import type { Textures } from './textures.js';

/** What a player's effects and runs share. */
export interface PlayerContext {
  core: Core;
  textures: Textures;
  speaker: Speaker;
  space: PlayerSpace;
  /** How many more particles the budget allows. */
  room: () => number;
  /** Oldest first. One that has been freed stays until the next frame. */
  playbacks: Playback[];
  /** For a failure that has no caller to be thrown at. */
  report: (error: NebulaError) => void;
}

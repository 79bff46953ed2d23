import type { NebulaError } from '../diagnostics.js';
import type { Core } from './core.js';
import type { Playback } from './playback.js';
import type { Speaker } from './speaker.js';
import type { Textures } from './textures.js';

/** What a player's effects and runs share. */
export interface Stage {
  core: Core;
  textures: Textures;
  speaker: Speaker;
  /** Oldest first. One that has been freed stays until the next frame. */
  playbacks: Playback[];
  /** For a failure that has no caller to be thrown at. */
  report: (error: NebulaError) => void;
}

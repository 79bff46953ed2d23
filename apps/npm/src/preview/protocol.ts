// What the preview's server tells its page.
import type { Message } from '../node/tools.js';
import type { Point } from '../pipeline/types.js';

export type { Message };

export interface AssetSize {
  type: string;
  bytes: number;
  /** 0 unless it is an image. */
  width: number;
  height: number;
}

export interface Reading {
  /** Is absent when the effect cannot be played. `messages` then say why. */
  json?: string;
  messages: Message[];
  bytes: number;
  assets: AssetSize[];
  target: { three?: number; target?: string };
  /** Changes when the config says something else of its camera. */
  framing?: unknown;
}

/** As the config spells it. A flat effect's y points down. */
export interface View {
  position: Point;
  lookAt: Point;
  fov?: number;
  ortho?: number;
  /** The page does not clip at these. It only saves them again with the rest. */
  near?: number;
  far?: number;
}

/** What a trial run shows. A run that fails leaves some of it out. */
export interface Study {
  camera?: View;
  isFlat?: boolean;
  seconds?: number;
  /** The most particles alive at once, by each emitter's path. */
  peaks?: Record<string, number>;
}

/** An effect has been saved, or with no name, the list may have changed. */
export interface Change {
  name?: string;
}

import type { DiagnosticCode, LIMITS } from '../../../../libnebula/contracts/generated/contracts.js';
import type { Diagnostic, Severity } from '../diagnostics.js';

export type Bytes = ArrayBuffer | ArrayBufferView | Blob;

/** An effect in any form that the tools read: its text, the bytes of its file or its bundle, or the object itself. */
export type Source = string | Bytes | object;

/** Files by their path from the effect's folder. A ref finds its file by hash, whatever the path. */
export type Assets = Record<string, Bytes> | ReadonlyMap<string, Bytes>;

/** Files by their path, with forward slashes. */
export type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** Input past a limit is refused before the memory for it is taken. */
export type Limits = Record<keyof typeof LIMITS, number>;

export interface ReadOptions {
  assets?: Assets;
  limits?: Partial<Limits>;
}

export interface MigrateOptions extends ReadOptions {
  /** Changes only the text that must change, and leaves the assets as they are unless `assetForm` is given. */
  inPlace?: boolean;
  /** Refs to files of their own, which is the default, or data URIs. */
  assetForm?: 'refs' | 'embed';
  /** Makes each repair that has one meaning, such as unquoting a number. */
  fix?: boolean;
  /** Also makes these repairs, which change the look. */
  fixCodes?: DiagnosticCode[];
}

export interface Migrated {
  /** Is undefined when `inPlace` has nothing to change. */
  text: string | undefined;
  /** To be saved beside the text. */
  assets: Files;
  diagnostics: Diagnostic[];
}

export interface UnpackOptions {
  /** Gives indented JSON and named images, to edit and pack again. */
  editable?: boolean;
  limits?: Partial<Limits>;
}

export type Point = [x: number, y: number, z: number];

/** The settings of one effect, as nebula.config.json has them. */
export interface Settings {
  /** A release of three-nebula, such as "10.0.3". */
  target?: string;
  /** A release of three.js: 150 is r150. */
  three?: number | string;
  look?: 'sprite' | 'gpu';
  /** Of one frame. */
  size?: number | `${number}x${number}`;
  camera?: 'auto' | Point | { position?: Point; lookAt?: Point; fov?: number; ortho?: number; near?: number; far?: number };
  /** Times are in seconds. Any two of frames, fps and duration fix the third. */
  span?: { start?: number; frames?: number; fps?: number; duration?: number; loop?: boolean };
}

export interface VerifyOptions extends ReadOptions {
  config?: Settings & {
    budgets?: { peakParticles?: number; assetBytes?: number; textureSize?: number; overdraw?: number };
    codes?: Partial<Record<DiagnosticCode, Severity | 'off'>>;
  };
  seed?: number;
  /** With false, the effect is only read, and not run. */
  step?: boolean;
}

export interface BakeOptions extends ReadOptions, Settings {
  seed?: number;
  /** A CSS colour, or "transparent". With none, the sheet is transparent and the animation is on black. */
  background?: string;
  alpha?: 'straight' | 'premultiplied';
  /** Samples along each side of a pixel, up to 8. */
  supersample?: number;
  /** Where an automatic camera looks from. */
  view?: 'front' | 'side' | 'top';
  /** The percentage of the light that an automatic camera frames, from 50 to 100. The edges then fade. */
  fit?: number;
  /** Frames take the effect's proportions, within `size`. */
  autoSize?: boolean;
  /** Carries the emitters along a path, so that trails show: `circle` or `line`, then `:SIZE` and `:SECONDS` if wanted. */
  move?: `${'circle' | 'line'}${'' | `:${string}`}`;
  /** Degrees by which the colours turn, from red towards green. */
  hue?: number;
  /** The flipbook plays this much faster. */
  speed?: number;
  /** A factor on how many particles are born. */
  density?: number;
  columns?: number;
  padding?: number;
  powerOfTwo?: boolean;
  /** What the description calls the picture, and names the frames after. */
  imageName?: string;
  /** Also makes an animation of the same frames. */
  animation?: 'webp' | 'gif';
  /** Also mixes the sound. */
  sound?: boolean;
}

/** TexturePacker's hash form, which PixiJS and Phaser load. */
export interface SheetDescription {
  frames: Record<string, { frame: { x: number; y: number; w: number; h: number }; [key: string]: unknown }>;
  animations: Record<string, string[]>;
  meta: { image: string; size: { w: number; h: number }; [key: string]: unknown };
}

export interface Baked {
  png: Uint8Array<ArrayBuffer>;
  description: SheetDescription;
  animation: Uint8Array<ArrayBuffer> | undefined;
  wav: Uint8Array<ArrayBuffer> | undefined;
  diagnostics: Diagnostic[];
}

// Generated from contracts.json by scripts/generate-contracts. Do not edit.

/** A URL, a data URI, a path, or a ref to bytes with that hash. */
export type Asset = string | { $ref: `sha256:${string}` };
export type Colours = string | number | (string | number)[] | { colors: (string | number)[] };
export type ScalarValue = number | Constant | Range;
export type VectorValue = [number, number] | Constant | VectorRange | ConeDirection | CircleArea | BoxArea | LineSegment;

export type AnyEmitter = Emitter | ModulesEmitter | LempoEmitter;

export type Effect<Kinds extends AnyEmitter = Emitter> = {
  $schema?: string;
  version?: number;
  /** @default 500 */
  preParticles?: number;
  /** Any value means Euler. */
  integrationType?: string;
  emitters: Kinds[];
};

export type Emitter = {
  id?: string;
  rate: Rate;
  initializers: Initializer[];
  behaviours: Behaviour[];
  emitterBehaviours?: Behaviour[];
  position?: Vector;
  /** Radians. */
  rotation?: Vector;
  /** Seconds, except that 1 is one burst and sets `life` to 1. */
  totalEmitTimes?: number;
  life?: number;
  /** 1 means none. @default 0.006 */
  damping?: number;
  children?: Emitter[];
  inherit?: Inherit;
  /** @default "detach" */
  orphanPolicy?: "detach" | "kill";
  /** @default "spawn" */
  trigger?: "spawn" | "death";
  /** Nebula's own; one sprite renderer when absent. */
  renderers?: Renderer[];
};

export type Rate = {
  /** @default 1 */
  particlesMin?: number | number[];
  /** Defaults to `particlesMin`. */
  particlesMax?: number;
  /** Seconds between emissions. @default 1 */
  perSecondMin?: number | number[];
  /** Defaults to `perSecondMin`. */
  perSecondMax?: number;
};

export type Vector = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
};

export type Inherit = {
  /** @default "always" */
  position?: "always" | "onCreate" | "none";
  /** @default "none" */
  rotation?: "always" | "onCreate" | "none";
  /** @default "none" */
  scale?: "always" | "onCreate" | "none";
};

export type Material = {
  /** A number or a CSS colour; red when absent; a Color behaviour replaces it. */
  color?: unknown;
  /** An Alpha behaviour replaces it. @default 1 */
  opacity?: number;
  /** Anything else is NormalBlending. @default "AdditiveBlending" */
  blending?: "AdditiveBlending" | "NormalBlending" | "NoBlending" | "SubtractiveBlending" | "MultiplyBlending" | "CustomBlending";
  /** @default false */
  premultipliedAlpha?: boolean;
  /** @default 0 */
  alphaTest?: number;
  /** @default true */
  visible?: boolean;
  /** An Alpha behaviour sets it. @default true */
  transparent?: boolean;
  /** @default true */
  depthTest?: boolean;
  /** @default true */
  depthWrite?: boolean;
  /** @default true */
  colorWrite?: boolean;
  /** @default true */
  sizeAttenuation?: boolean;
  /** @default 0 */
  side?: number;
  /** @default 204 */
  blendSrc?: number;
  /** @default 205 */
  blendDst?: number;
  /** @default 100 */
  blendEquation?: number;
  blendColor?: unknown;
  /** @default 0 */
  blendAlpha?: number;
};

export type Item = {
  type: string;
  properties: Record<string, unknown>;
};

export type ModulesEmitter = {
  kind: "modules";
  /** For SpawnOnDeath and the library. */
  id?: string;
  /** A spawn into a full emitter is dropped. @default 4096 */
  capacity?: number;
  /** One white pixel when absent. */
  texture?: Asset;
  /** A list of `[x, y, width, height]` in pixels, the path of an atlas's JSON file, or the JSON of a TexturePacker sheet. */
  frames?: unknown;
  /** One that the atlas lists, or else the frames that have this name and a number. */
  animation?: string;
  /** How many times the frames play over a life, from `textureIndex` on. @default 0 */
  frameCycles?: number;
  /** Turns each sprite's right side to where it is going, before its own rotation. @default false */
  faceVelocity?: boolean;
  /** Of a sprite at scale 1: `[width, height]`, or `"frame"`; when absent, the whole texture's, or in an atlas the frame's. */
  size?: unknown;
  /** @default "Normal" */
  blendMode?: "Normal" | "Additive" | "Subtract" | "Multiply" | "Screen";
  spawn?: SpawnModule[];
  update?: UpdateModule[];
  death?: DeathModule[];
  /** One sprite renderer when absent. */
  renderers?: Renderer[];
};

export type LempoEmitter = {
  kind: "lempo";
  id?: string;
  position?: Vector;
  /** A Lempo document. */
  effect: Record<string, unknown>;
  /** An asset for each name that its states use. */
  images?: Record<string, unknown>;
  /** One sprite renderer when absent. */
  renderers?: Renderer[];
};

export type Typed = {
  /** Every module and distribution has one. */
  type: string;
};

export type BurstEntry = {
  time: number;
  count: number;
};

export type CurveKey = {
  t: number;
  v: number;
};

export type GradientKey = {
  t: number;
  color: string | number[] | Constant;
};

export type ZoneType = "BoxZone" | "LineZone" | "MeshZone" | "PointZone" | "SphereZone" | "RingZone" | "DiscZone" | "ConeZone" | "CylinderZone";

export type BoxZone = {
  zoneType: "BoxZone";
  x?: number;
  y?: number;
  z?: number;
  width?: number;
  height?: number;
  depth?: number;
};

export type LineZone = {
  zoneType: "LineZone";
  x1?: number;
  y1?: number;
  z1?: number;
  x2?: number;
  y2?: number;
  z2?: number;
};

export type MeshZone = {
  zoneType: "MeshZone";
  bounds: Record<string, unknown>;
  /** @default 1 */
  scale?: number;
};

export type PointZone = {
  zoneType: "PointZone";
  /** Used for y and z too. @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
};

export type SphereZone = {
  zoneType: "SphereZone";
  x?: number;
  y?: number;
  z?: number;
  radius?: number;
};

export type RingZone = {
  zoneType: "RingZone";
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 0 */
  innerRadius?: number;
  /** @default 100 */
  outerRadius?: number;
};

export type DiscZone = {
  zoneType: "DiscZone";
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 100 */
  radius?: number;
};

export type ConeZone = {
  zoneType: "ConeZone";
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 100 */
  radius?: number;
  /** @default 100 */
  height?: number;
};

export type CylinderZone = {
  zoneType: "CylinderZone";
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 100 */
  radius?: number;
  /** @default 100 */
  height?: number;
};

/** three-nebula takes a zone's values in the order in which they are written. */
export type Zone = BoxZone | LineZone | MeshZone | PointZone | SphereZone | RingZone | DiscZone | ConeZone | CylinderZone;

export type RotationProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** Must be false. @default true */
  useEmitterRotation?: boolean;
  /** @default true */
  isEnabled?: boolean;
};

export type LifeProperties = {
  /** @default 1 */
  min?: number | number[];
  /** Defaults to `min`. */
  max?: number;
  /** The range is `min` plus or minus `max`. @default false */
  center?: boolean;
  /** @default true */
  isEnabled?: boolean;
};

export type RadiusProperties = {
  /** @default 1 */
  width?: number | number[];
  /** Defaults to `width`. */
  height?: number;
  /** The range is `width` plus or minus `height`. @default false */
  center?: boolean;
  /** @default true */
  isEnabled?: boolean;
};

export type MassProperties = {
  /** @default 1 */
  min?: number | number[];
  /** Defaults to `min`. */
  max?: number;
  /** The range is `min` plus or minus `max`. @default false */
  center?: boolean;
  /** @default true */
  isEnabled?: boolean;
};

export type BodyProperties = {
  body?: unknown;
  width?: number;
  height?: number;
  /** @default true */
  isEnabled?: boolean;
};

export type BodySpriteProperties = {
  texture?: Asset;
  materialProperties?: Material;
  /** @default true */
  isEnabled?: boolean;
};

export type TextureProperties = {
  texture?: Asset;
  materialProperties?: Material;
  /** @default true */
  isEnabled?: boolean;
};

export type PolarVelocityProperties = {
  /** @default 1 */
  polarRadius?: number;
  /** @default 0 */
  polarTheta?: number;
  /** @default 0 */
  polarPhi?: number;
  /** Degrees; NaN when absent. */
  velocityTheta?: number;
  /** @default true */
  isEnabled?: boolean;
};

export type RadialVelocityProperties = {
  /** @default 1 */
  radius?: number | number[];
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** Degrees; NaN when absent. */
  theta?: number;
  /** @default true */
  isEnabled?: boolean;
};

export type VectorVelocityProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** Degrees; NaN when absent. */
  theta?: number;
  /** @default true */
  isEnabled?: boolean;
};

export type Initializer =
  | { id?: string; type: "Position"; properties: Zone }
  | { id?: string; type: "Rotation"; properties: RotationProperties }
  | { id?: string; type: "Life"; properties: LifeProperties }
  | { id?: string; type: "Radius"; properties: RadiusProperties }
  | { id?: string; type: "Mass"; properties: MassProperties }
  | { id?: string; type: "Body"; properties: BodyProperties }
  | { id?: string; type: "BodySprite"; properties: BodySpriteProperties }
  | { id?: string; type: "Texture"; properties: TextureProperties }
  | { id?: string; type: "PolarVelocity"; properties: PolarVelocityProperties }
  | { id?: string; type: "RadialVelocity"; properties: RadialVelocityProperties }
  | { id?: string; type: "VectorVelocity"; properties: VectorVelocityProperties };

export type AlphaProperties = {
  /** @default 1 */
  alphaA?: number | number[];
  /** Defaults to `alphaA`. */
  alphaB?: number | number[];
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type AttractionProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 100 */
  force?: number;
  /** @default 1000 */
  radius?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type ColorProperties = {
  /** Random when absent. */
  colorA?: Colours;
  /** Defaults to `colorA`. */
  colorB?: Colours;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type CrossZoneProperties = {
  zoneType: ZoneType;
  zoneParams: unknown;
  /** @default "dead" */
  crossType?: "dead" | "bound" | "cross";
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type ForceProperties = {
  /** @default 0 */
  fx?: number;
  /** @default 0 */
  fy?: number;
  /** @default 0 */
  fz?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type GravityProperties = {
  /** NaN when absent. */
  gravity?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type RandomDriftProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 0.03 */
  delay?: number | number[];
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type RepulsionProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 100 */
  force?: number;
  /** @default 1000 */
  radius?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type RotateProperties = {
  /** Degrees a step. */
  x?: number | "same" | "random";
  y?: number | "same" | "random";
  z?: number | "same" | "random";
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type ScaleProperties = {
  /** 0 means 1. @default 1 */
  scaleA?: number | number[];
  /** Defaults to `scaleA`. */
  scaleB?: number | number[];
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type SpringProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** 0 means 0.1. @default 0.1 */
  spring?: number;
  /** Has no effect. @default 0.98 */
  friction?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type VortexProperties = {
  /** @default 0 */
  x?: number;
  /** @default 0 */
  y?: number;
  /** @default 0 */
  z?: number;
  /** @default 0 */
  axisX?: number;
  /** @default 0 */
  axisY?: number;
  /** @default 1 */
  axisZ?: number;
  /** @default 400 */
  swirl?: number;
  /** @default 0 */
  pull?: number;
  /** @default 1 */
  falloff?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type CurlNoiseProperties = {
  /** @default 0.01 */
  scale?: number;
  /** @default 100 */
  strength?: number;
  /** @default 1 */
  seed?: number;
  /** Shared: it advances once for each particle visited. */
  life?: number | null;
  /** @default "easeLinear" */
  easing?: "easeLinear" | "easeInQuad" | "easeOutQuad" | "easeInOutQuad" | "easeInCubic" | "easeOutCubic" | "easeInOutCubic" | "easeInQuart" | "easeOutQuart" | "easeInOutQuart" | "easeInSine" | "easeOutSine" | "easeInOutSine" | "easeInExpo" | "easeOutExpo" | "easeInOutExpo" | "easeInCirc" | "easeOutCirc" | "easeInOutCirc" | "easeInBack" | "easeOutBack" | "easeInOutBack";
  /** @default true */
  isEnabled?: boolean;
};

export type Behaviour =
  | { id?: string; type: "Alpha"; properties: AlphaProperties }
  | { id?: string; type: "Attraction"; properties: AttractionProperties }
  | { id?: string; type: "Color"; properties: ColorProperties }
  | { id?: string; type: "CrossZone"; properties: CrossZoneProperties }
  | { id?: string; type: "Force"; properties: ForceProperties }
  | { id?: string; type: "Gravity"; properties: GravityProperties }
  | { id?: string; type: "RandomDrift"; properties: RandomDriftProperties }
  | { id?: string; type: "Repulsion"; properties: RepulsionProperties }
  | { id?: string; type: "Rotate"; properties: RotateProperties }
  | { id?: string; type: "Scale"; properties: ScaleProperties }
  | { id?: string; type: "Spring"; properties: SpringProperties }
  | { id?: string; type: "Vortex"; properties: VortexProperties }
  | { id?: string; type: "CurlNoise"; properties: CurlNoiseProperties };

export type Constant = {
  type: "Constant";
  value: unknown;
};

export type Range = {
  type: "Range";
  min: number;
  max: number;
};

export type VectorRange = {
  type: "VectorRange";
  minX: number;
  maxX: number;
  minY: number;
  maxY: number;
};

export type ConeDirection = {
  type: "ConeDirection";
  /** Radians; 0 is +x. */
  directionAngle: number;
  /** Radians. */
  halfAngle: number;
  minSpeed: number;
  maxSpeed: number;
};

export type CircleArea = {
  type: "CircleArea";
  centerX: number;
  centerY: number;
  radius: number;
  /** @default "volume" */
  mode?: "volume" | "edge";
};

export type BoxArea = {
  type: "BoxArea";
  minX: number;
  maxX: number;
  minY: number;
  maxY: number;
  /** @default "volume" */
  mode?: "volume" | "edge";
};

export type LineSegment = {
  type: "LineSegment";
  x0: number;
  y0: number;
  x1: number;
  y1: number;
};

export type Curve = {
  type: "Curve";
  keys: CurveKey[];
};

export type Gradient = {
  type: "Gradient";
  keys: GradientKey[];
};

export type Distribution = Constant | Range | VectorRange | ConeDirection | CircleArea | BoxArea | LineSegment | Curve | Gradient;

export type RateSpawn = {
  type: "RateSpawn";
  /** Particles a second. */
  rate: ScalarValue;
  /** @default 1 */
  lifetime?: ScalarValue;
  /** @default [0, 0] */
  position?: VectorValue;
  /** @default [0, 0] */
  velocity?: VectorValue;
  /** @default 1 */
  scale?: ScalarValue | VectorValue;
  /** Degrees. @default 0 */
  rotation?: ScalarValue;
  /** Degrees a second. @default 0 */
  rotationSpeed?: ScalarValue;
  /** Opaque white when absent. */
  tint?: string | number[] | Constant;
  /** @default 0 */
  textureIndex?: ScalarValue;
  /** Seconds after which it stops; never when absent. */
  duration?: number;
};

export type BurstSpawn = {
  type: "BurstSpawn";
  schedule: BurstEntry[];
  /** @default false */
  loop?: boolean;
  /** @default 1 */
  lifetime?: ScalarValue;
  /** @default [0, 0] */
  position?: VectorValue;
  /** @default [0, 0] */
  velocity?: VectorValue;
  /** @default 1 */
  scale?: ScalarValue | VectorValue;
  /** Degrees. @default 0 */
  rotation?: ScalarValue;
  /** Degrees a second. @default 0 */
  rotationSpeed?: ScalarValue;
  /** Opaque white when absent. */
  tint?: string | number[] | Constant;
  /** @default 0 */
  textureIndex?: ScalarValue;
  /** Seconds after which it stops; never when absent. */
  duration?: number;
};

export type SpawnModule = RateSpawn | BurstSpawn;

export type ApplyForce = {
  type: "ApplyForce";
  ax: number;
  ay: number;
};

export type Drag = {
  type: "Drag";
  drag: number;
};

export type ColorOverLifetime = {
  type: "ColorOverLifetime";
  gradient: GradientKey[] | Gradient;
  /** By the particle's own `tint`. @default false */
  multiply?: boolean;
};

export type ColorOverSpeed = {
  type: "ColorOverSpeed";
  gradient: GradientKey[] | Gradient;
  minSpeed: number;
  maxSpeed: number;
  /** By the particle's own `tint`. @default false */
  multiply?: boolean;
};

export type ScaleOverLifetime = {
  type: "ScaleOverLifetime";
  curve: CurveKey[] | Curve;
  /** By the particle's own `scale`. @default false */
  multiply?: boolean;
};

export type RotateOverLifetime = {
  type: "RotateOverLifetime";
  angularAcceleration: number;
};

export type AlphaFadeOverLifetime = {
  type: "AlphaFadeOverLifetime";
  curve: CurveKey[] | Curve;
  /** By the particle's own alpha. @default false */
  multiply?: boolean;
};

export type VelocityOverLifetime = {
  type: "VelocityOverLifetime";
  curve: CurveKey[] | Curve;
};

export type AttractToPoint = {
  type: "AttractToPoint";
  x: number;
  y: number;
  strength: number;
  /** @default 0 */
  falloff?: number;
};

export type RepelFromPoint = {
  type: "RepelFromPoint";
  x: number;
  y: number;
  strength: number;
  /** @default 0 */
  radius?: number;
};

export type OrbitalForce = {
  type: "OrbitalForce";
  x: number;
  y: number;
  angularSpeed: number;
};

export type Turbulence = {
  type: "Turbulence";
  strength: number;
  /** @default 0.01 */
  frequency?: number;
  /** @default 1 */
  timeScale?: number;
};

export type UpdateModule = ApplyForce | Drag | ColorOverLifetime | ColorOverSpeed | ScaleOverLifetime | RotateOverLifetime | AlphaFadeOverLifetime | VelocityOverLifetime | AttractToPoint | RepelFromPoint | OrbitalForce | Turbulence;

export type SpawnOnDeath = {
  type: "SpawnOnDeath";
  /** The `id` of another emitter. */
  target: string;
  spawner: SpawnModule;
  /** @default 1 */
  count?: number;
};

export type DeathModule = SpawnOnDeath;

export type SpriteRenderer = {
  type: "sprite";
};

export type RibbonRenderer = {
  type: "ribbon";
  /** In world units, times the particle's scale. @default 20 */
  width?: number;
  texture?: Asset;
  /** @default "stretch" */
  uv?: "stretch" | "tile";
  /** @default true */
  softEdge?: boolean;
  /** Points on each side that set the direction. @default 2 */
  smoothing?: number;
  /** @default "AdditiveBlending" */
  blending?: "AdditiveBlending" | "NormalBlending" | "NoBlending" | "SubtractiveBlending" | "MultiplyBlending";
  /** @default true */
  depthTest?: boolean;
  /** @default false */
  depthWrite?: boolean;
};

export type TrailRenderer = {
  type: "trail";
  /** Samples. @default 16 */
  trailLength?: number;
  /** Seconds, rounded up to whole steps; 0 is one step. @default 0 */
  sampleInterval?: number;
  /** A share of the head's. @default 1 */
  tailWidth?: number;
  /** A share of the head's. @default 0 */
  tailAlpha?: number;
  /** In world units, times the particle's scale. @default 20 */
  width?: number;
  texture?: Asset;
  /** @default "stretch" */
  uv?: "stretch" | "tile";
  /** @default true */
  softEdge?: boolean;
  /** Points on each side that set the direction. @default 2 */
  smoothing?: number;
  /** @default "AdditiveBlending" */
  blending?: "AdditiveBlending" | "NormalBlending" | "NoBlending" | "SubtractiveBlending" | "MultiplyBlending";
  /** @default true */
  depthTest?: boolean;
  /** @default false */
  depthWrite?: boolean;
};

export type SoundRenderer = {
  type: "sound";
  src: Asset;
  /** @default 1 */
  volume?: number;
  /** That a new particle sounds. @default 1 */
  probability?: number;
  /** The least time between two voices. @default 0 */
  cooldownMs?: number;
  /** At once; the newest is dropped. @default 16 */
  maxVoices?: number;
  /** @default 0 */
  detuneCents?: ScalarValue | [number, number];
  /** How far into the sound a voice begins. @default 0 */
  startOffsetMs?: ScalarValue | [number, number];
  /** @default "none" */
  gainFrom?: "none" | "alpha" | "scale";
  /** Nearer is no louder; 0 is the distance from the camera to what it looks at. @default 0 */
  refDistance?: number;
  /** How fast it fades beyond `refDistance`; 0 is not at all. @default 1 */
  rolloff?: number;
  /** 0 keeps every voice in the middle. @default 1 */
  panning?: number;
};

export type Renderer = SpriteRenderer | RibbonRenderer | TrailRenderer | SoundRenderer;

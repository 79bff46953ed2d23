// Where each field is among `Core.numbers`. apps/wasm/player/frame.cpp has them as structs.
export const RUN = { position: 0, rotation: 3, scale: 7, rate: 8, speed: 9, tint: 10 };
export const VIEWER = { eye: 0, target: 3, up: 6, height: 9, isOrthographic: 10, aspect: 11 };
export const SECONDS = 0;
export const NUMBER_COUNT = 16;

// build.mjs points this name at what Emscripten has linked.
declare module '#pipeline' {
  export default function start(settings: object): Promise<unknown>;
}

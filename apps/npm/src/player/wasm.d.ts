// build.mjs makes this from what Emscripten has linked: its bytes, gzipped, in base64.
declare module '#player-wasm' {
  const packed: string;
  export default packed;
}

// Add "nebula-particles/client" to compilerOptions.types, and imported effects have types.
declare module '*?nebula' {
  const effect: import('nebula-particles').Effect;
  export default effect;
}

declare module '*.nebula' {
  const effect: import('nebula-particles').Effect;
  export default effect;
}

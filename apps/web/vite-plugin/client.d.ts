declare module '*.nebula' {
  const effect: import('@nebula/vite-plugin').Effect;
  export default effect;
}

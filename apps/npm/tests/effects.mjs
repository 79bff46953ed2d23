import { effectWith, PNG } from '../../web/tests/support.mjs';

export const dataUri = bytes => `data:image/png;base64,${bytes.toString('base64')}`;

// An effect with these textures and this id, of which verifying finds nothing.
export function named(id, ...textures) {
  const effect = effectWith(...textures);
  effect.emitters[0].initializers.push({ type: 'Life', properties: { min: 1 } });
  effect.emitters[0].id = id;
  return effect;
}

export const textOf = effect => JSON.stringify(effect, null, 2);

// three-nebula ignores driftX.
export function withWarning(id) {
  const effect = named(id, dataUri(PNG));
  effect.emitters[0].behaviours.push({ type: 'RandomDrift', properties: { driftX: 1 } });
  return effect;
}

// What bundlers, minifiers and pages take for code.
export const TRICKY_TEXT = '__VITE_PRELOAD__ __VITE_ASSET__abc__ process.env.NODE_ENV import.meta.env.MODE import.meta.url '
  + '!~{000}~ </script><!-- `${1}` $& \\u0041 "\\" \0\u2028 é 🔥 //# sourceMappingURL=x import("./gone.js")';

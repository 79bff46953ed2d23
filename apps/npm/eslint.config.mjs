import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['dist'] },
  js.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // What tests/player/stage.mjs gives the functions that run in the page.
    files: ['tests/player*.mjs', 'tests/player/*.mjs'],
    languageOptions: {
      globals: Object.fromEntries(['THREE', 'renderer', 'scene', 'camera', 'player', 'setUp', 'capture', 'readPixels', 'createCamera',
        'stock', 'failureOf'].map(name => [name, 'readonly'])),
    },
  },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  { files: ['*.ts'], extends: [typescript.configs.recommended] },
);

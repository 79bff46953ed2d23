import js from '@eslint/js';
import globals from 'globals';

export default [
  // The files of earlier releases are frozen.
  { ignores: ['compat/*/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

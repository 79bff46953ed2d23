import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/*.test.mjs'],
    // The built packages run in Node as they are, as they do for users.
    server: { deps: { external: [/\/dist\//] } },
    // These only end a hang. A busy machine must not fail a test.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});

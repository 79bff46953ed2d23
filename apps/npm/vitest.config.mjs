export default {
  test: {
    include: ['tests/*.test.mjs'],
    // These only end a hang. A busy machine must not fail a test.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 90_000 } },
  },
};

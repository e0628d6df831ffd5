import { defineConfig } from 'vitest/config';

// For `npm run test:hosts`, which first installs the programs that these tests run.
export default defineConfig({
  test: {
    include: ['test/hosts/real/*.hosts.ts'],
    globalSetup: 'test/support/announce-skips.ts',
    maxWorkers: 1,
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

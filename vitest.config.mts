import { defineConfig } from 'vitest/config';
import { secondTryInCi } from './test/support/second-try.mts';

export default defineConfig({
  test: {
    ...secondTryInCi,
    include: ['test/**/*.test.ts'],
    // `npm test` needs nothing but Node; these have commands of their own.
    exclude: [
      'test/browser/**',
      'test/package/**',
      // These use no database.
      ...(process.env.TEST_DATABASE ? ['test/schedule/**', 'test/docs/**'] : []),
      ...(process.env.TEST_MAILBOX ? [] : ['**/*.dovecot.test.ts']),
    ],
    globalSetup: 'test/support/global-setup.mts',
    // Most tests wait for a clock rather than for the processor.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

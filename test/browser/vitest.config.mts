import { defineConfig } from 'vitest/config';
import { secondTryInCi } from '../support/second-try.mts';

export const browserFlows = {
  ...secondTryInCi,
  include: ['test/browser/*.test.ts'],
  // Each file starts a Strapi and a Chromium of its own.
  maxWorkers: 2,
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 15_000 } },
};

export default defineConfig({
  test: { ...browserFlows, globalSetup: 'test/browser/use-demo.ts' },
});

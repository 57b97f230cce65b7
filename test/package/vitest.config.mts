import { defineConfig } from 'vitest/config';
import { browserFlows } from '../browser/vitest.config.mts';

export default defineConfig({
  test: {
    ...browserFlows,
    include: ['test/package/*.test.ts', 'test/browser/{task-list,run-asap}.test.ts'],
    globalSetup: 'test/package/install.ts',
  },
});

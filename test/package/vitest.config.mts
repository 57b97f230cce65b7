import { defineConfig } from 'vitest/config';
import { browserFlows } from '../browser/vitest.config.mts';

export default defineConfig({
  test: { ...browserFlows, globalSetup: 'test/package/install-tarball.ts' },
});

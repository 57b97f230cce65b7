import type { TestCase } from 'vitest/node';

function nameIfFlaky(test: TestCase): void {
  if (!test.diagnostic()?.flaky) return;
  const reason = test.result().errors?.[0]?.message;
  console.warn(`FLAKY ${test.module.relativeModuleId} > ${test.fullName}: ${reason}`);
}

/**
 * Real processes on a busy machine lose a race now and then, so CI tries a failed test once more.
 * Each such test is named: it may be a fault of the product's. Elsewhere the first failure counts.
 */
export const secondTryInCi = {
  retry: process.env.CI ? 1 : 0,
  reporters: ['default', { onTestCaseResult: nameIfFlaky }],
};

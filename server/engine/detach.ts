import { AsyncLocalStorage } from 'node:async_hooks';

/**
 * Runs a function outside the caller's transaction and request. Both would otherwise leak into
 * every timer and promise that it starts. The snapshot is from load time, when there is neither.
 */
export const detach: <Result>(work: () => Result) => Result = AsyncLocalStorage.snapshot();

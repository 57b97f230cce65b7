import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';

const QUIET_MS = 25;
/** Strapi gives a webhook ten seconds. */
const LONGEST_MS = 15_000;

/**
 * Waits for what goes on after the last job, and would die with the process: Strapi announces a
 * change, and calls its webhooks, only after the commit; old records are pruned in the background.
 */
export async function awaitAftermath(strapi: Core.Strapi, signal?: AbortSignal): Promise<void> {
  const { connection } = strapi.db;
  const webhooks: { running: number } = strapi.get('webhookRunner').queue;
  const giveUpAt = performance.now() + LONGEST_MS;
  let isBusy = true;
  connection.on('query-response', () => (isBusy = true));
  while (isBusy && !signal?.aborted && performance.now() < giveUpAt) {
    isBusy = false;
    await sleep(QUIET_MS);
    const { pool } = connection.client;
    isBusy ||= webhooks.running + pool.numUsed() + pool.numPendingAcquires() > 0;
  }
}

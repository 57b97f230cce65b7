import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite } from '../../test/support/site.mts';
import { startRemote } from '../processes/remote.mts';
import type { Visitor } from '../processes/visitor.mts';
import { median, percentile } from '../statistics.mts';
import { fullAccessToken } from './api-token.mts';
import type { Figures, Trial } from './trial.mts';

const REQUEST_EVERY_MS = 15;
const ROUNDS = 3;

/** Rounds with the runner and without it take turns, so that drift falls on both alike. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks, url } = await bootSite({
    database,
    listen: true,
    config: { runner: 'request' },
  });
  await strapi.documents('api::note.note').create({ data: { text: 'A note' } });
  const token = await fullAccessToken(strapi);
  const visitor = startRemote<Visitor>('visitor.mts');
  let checks = 0;
  tasks.beforeCheck(() => checks++);

  async function visit(runner: 'start' | 'stop'): Promise<number[]> {
    await tasks[runner]();
    await visitor.call('start', `${url}/api/notes`, token, REQUEST_EVERY_MS);
    await sleep(Math.max(count / ROUNDS, 10) * REQUEST_EVERY_MS);
    return visitor.call('stop');
  }

  await visit('start');
  const [withIt, without]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(...(await visit('stop')));
    withIt.push(...(await visit('start')));
  }
  await visitor.end();
  if (checks === 0) throw new Error('No response led to a check');
  return {
    baseMs: median(without),
    addedMs: median(withIt) - median(without),
    addedP99Ms: percentile(withIt, 99) - percentile(without, 99),
  };
}

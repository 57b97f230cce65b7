// A site with no configuration of the plugin and nothing to do.
import { setTimeout as sleep } from 'node:timers/promises';
import type { DatabaseSettings } from '../../test/support/databases.mts';
import { bootSite } from '../../test/support/site.mts';
import { countStatements } from '../databases/count-statements.mts';
import { perSecond } from '../statistics.mts';
import { serve } from './remote.mts';

export interface IdleCost {
  cpuPercent: number;
  queriesPerSecond: number;
  megabytes: number;
}

/** What boot leaves behind is over by then. */
const SETTLE_MS = 1500;
let statements: () => number;

const calls = {
  /** Gives the milliseconds until it listens. */
  async boot(database: DatabaseSettings, enabled: boolean): Promise<number> {
    statements = countStatements(database.client);
    const startedAt = performance.now();
    await bootSite({ database, enabled, listen: true });
    return performance.now() - startedAt;
  },
  async idle(durationMs: number): Promise<IdleCost> {
    // A last-resort collection also hands freed pages back, so that garbage is not counted.
    globalThis.gc!({ type: 'major', execution: 'sync', flavor: 'last-resort' });
    await sleep(SETTLE_MS);
    const [startedAt, cpuBefore, before] = [performance.now(), process.cpuUsage(), statements()];
    await sleep(durationMs);
    const { user, system } = process.cpuUsage(cpuBefore);
    return {
      cpuPercent: perSecond((user + system) / 1e6, startedAt) * 100,
      queriesPerSecond: perSecond(statements() - before, startedAt),
      megabytes: process.memoryUsage.rss() / 1e6,
    };
  },
};
export type IdleSite = typeof calls;
serve(calls);

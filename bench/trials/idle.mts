import { createDatabase, type DatabaseSettings } from '../../test/support/databases.mts';
import type { IdleSite } from '../processes/idle-site.mts';
import { type Remote, startRemote } from '../processes/remote.mts';
import type { Figures, Trial } from './trial.mts';

// V8 would collect the garbage of the boot some seconds later, in the middle of the sample.
const execArgv = [...process.execArgv, '--expose-gc', '--no-memory-reducer'];

async function boot(
  database: DatabaseSettings,
  enabled: boolean,
): Promise<{ site: Remote<IdleSite>; bootMs: number }> {
  const site = startRemote<IdleSite>('idle-site.mts', { execArgv });
  return { site, bootMs: await site.call('boot', database, enabled) };
}

/** Each run boots two new processes, with and without the plugin, which idle for `count` ms. */
export async function measure({ database, count, runs }: Trial): Promise<Figures[]> {
  const bare = await createDatabase({
    kind: database.client,
    port: database.connection.port as number,
  });
  // A site makes its tables once, and boots many times.
  const firstBoots = await Promise.all([boot(database, true), boot(bare, false)]);
  for (const { site } of firstBoots) await site.end();

  const figures: Figures[] = [];
  while (figures.length < runs) {
    const without = await boot(bare, false);
    const ours = await boot(database, true);
    const [cost, baseCost] = await Promise.all([
      ours.site.call('idle', count),
      without.site.call('idle', count),
    ]);
    await Promise.all([ours.site.end(), without.site.end()]);
    figures.push({
      cpuPercent: cost.cpuPercent - baseCost.cpuPercent,
      queriesPerSecond: cost.queriesPerSecond - baseCost.queriesPerSecond,
      megabytes: cost.megabytes - baseCost.megabytes,
      bootMs: ours.bootMs - without.bootMs,
      baseBootMs: without.bootMs,
    });
  }
  return figures;
}

// Drains a backlog while workers are killed and frozen and the database crashes, then checks the books.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import * as fc from 'fast-check';
import { createDatabase, kindNamed } from '../support/databases.mts';
import { Cluster, type Instance } from '../support/instances.mts';
import { type ServerKind, startServer } from '../support/servers.mts';
import { compileSite } from '../support/site.mts';
import { audit } from './audit.mts';

const { values } = parseArgs({
  options: {
    database: { type: 'string', default: 'postgres' },
    seed: { type: 'string', default: '1' },
    jobs: { type: 'string', default: '200000' },
    faults: { type: 'string', default: '55' },
  },
});
const [seed, jobs, faultCount] = [Number(values.seed), Number(values.jobs), Number(values.faults)];
const LEASE_MS = 2000;
const RESTART_EVERY = 11;

const kind = kindNamed(values.database);
assert.notEqual(kind, 'sqlite', 'The soak needs a database server: use postgres or mariadb.');
compileSite();
const server = await startServer(kind as ServerKind, { durable: true });
const cluster = await Cluster.create(
  {
    leaseMs: LEASE_MS,
    queues: { default: { concurrency: 10 }, ordered: { exclusive: true, concurrency: 1 } },
    retention: { maxSuccesses: jobs * 2 },
  },
  await createDatabase(server),
);

try {
  const startedAt = Date.now();
  const { tasks } = await cluster.start('observer', { listen: false });
  const workers: Instance[] = await Promise.all([0, 1, 2].map((n) => cluster.start(`worker-${n}`)));
  const ticker = await tasks.schedule({
    taskClass: 'app::work',
    schedule: { cron: '* * * * * *' },
    missed: 'all',
    overlap: 'allow',
  });

  const acknowledged: Record<'app::work' | 'app::once' | 'app::ordered', string[]> = {
    'app::work': [],
    'app::once': [],
    'app::ordered': [],
  };
  async function enqueue(taskClass: keyof typeof acknowledged, total: number, ms: number) {
    const ids = acknowledged[taskClass];
    const params = Array.from({ length: Math.round(total) - ids.length }, (_, n) => ({
      n: ids.length + n,
      ms,
    }));
    ids.push(...(await tasks.enqueueMany(taskClass, params)).map(({ id }) => id));
  }

  const draws = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: faultCount * 4 });
  const random = (below: number): number => draws.pop()! % below;
  const done = { kills: 0, freezes: 0, restarts: 0 };
  for (let fault = 1; fault <= faultCount; fault++) {
    // A fresh share of the jobs before each fault, so that every one strikes in mid-work.
    const share = (jobs * fault) / faultCount;
    await enqueue('app::once', share * 0.01, 5);
    await enqueue('app::ordered', share * 0.02, 2);
    await enqueue('app::work', share * 0.97, 5);
    await sleep(50 + random(400));

    const victim = random(workers.length);
    if (fault % RESTART_EVERY === 0) {
      await server.crash();
      await sleep(random(2 * LEASE_MS));
      await server.start();
      done.restarts++;
    } else if (random(2) === 0) {
      await workers[victim]!.end('SIGKILL');
      workers[victim] = await cluster.start(`worker-${victim}`);
      done.kills++;
    } else {
      workers[victim]!.child.kill('SIGSTOP');
      await sleep(LEASE_MS / 2 + random(1.5 * LEASE_MS));
      workers[victim]!.child.kill('SIGCONT');
      done.freezes++;
    }
  }

  await tasks.updateTask(ticker.documentId, { endAt: Date.now() + 1000 });
  for (let left = 1; left > 0; await sleep(1500)) {
    const { waiting, running } = await tasks.counts();
    left =
      waiting + running + Number((await tasks.findTask(ticker.documentId))!.nextRunAt !== null);
  }
  assert(
    workers.every((worker) => worker.isAlive()),
    'A worker ended by itself',
  );

  const figures = audit({
    acknowledged,
    starts: cluster.traced(),
    records: await tasks.query('task_manager_jobs'),
    counts: await tasks.counts(),
  });
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  console.table({ database: values.database, seed, seconds, ...done, ...figures });
} finally {
  await cluster.close();
  await server.remove();
}

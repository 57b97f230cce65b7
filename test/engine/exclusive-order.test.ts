import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { kind } from '../support/databases.mts';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite({
  config: { intervalMs: 100, queues: { ordered: { exclusive: true, concurrency: 1 } } },
});
const table = (name) => site.strapi.db.getConnection(`task_manager_${name}`);

test('an exclusive queue does not pass a claim whose commit was never answered', async () => {
  const order = [];
  const name = site.define({ queue: 'ordered', run: ({ params }) => void order.push(params.n) });
  const gate = Promise.withResolvers();
  // While it holds a job, a worker looks its claims over.
  const other = await site.tasks.enqueue(site.define({ run: () => gate.promise }));
  await site.reaches(other.id, 'running');

  const [{ id: workerId }] = await table('workers');
  await site.strapi.db.transaction(async ({ trx }) => {
    await table('claims')
      .transacting(trx)
      .insert({
        id: '01900000-0000-7000-8000-000000000000',
        worker_id: workerId,
        queue: 'ordered',
        settled: '',
        cancelled: '',
        jobs: `01900000-0000-7000-8000-000000000001\t${name}\t0\t1\t\t\t{"n":"older"}\t`,
      });
    await site.tasks.enqueue(name, { n: 'newer' });
  });

  await eventually(() => expect(order).toEqual(['older', 'newer']));
  gate.resolve();
});

test.runIf(kind === 'mysql')(
  'an exclusive queue does not pass a job whose row is locked',
  async () => {
    const order = [];
    const name = site.define({ queue: 'ordered', run: ({ params }) => void order.push(params.n) });
    await site.tasks.pause('ordered');
    const [{ id }] = await site.tasks.enqueueMany(name, [{ n: 1 }, { n: 2 }, { n: 3 }]);

    await site.strapi.db.connection.transaction(async (trx) => {
      await table('queue').transacting(trx).where({ id }).forUpdate();
      await site.tasks.resume('ordered');
      await sleep(300);
    });
    await eventually(() => expect(order).toEqual([1, 2, 3]));
  },
);

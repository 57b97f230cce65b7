import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite();
const notes = () => site.strapi.documents('api::note.note');
const total = async (taskClass) => (await site.tasks.listJobs({ taskClass })).total;

function rolledBack(work) {
  const transaction = site.strapi.db.transaction(async () => {
    await work();
    throw new Error('Changed my mind');
  });
  return expect(transaction).rejects.toThrow('Changed my mind');
}

test('jobs made in a transaction that rolls back do not exist', async () => {
  const name = site.define({ run() {} });
  await rolledBack(async () => {
    const { id } = await site.tasks.enqueue(name);
    await site.tasks.enqueue(name, {}, { key: 'k' });
    await site.tasks.enqueueMany(name, [{}, {}]);
    expect(await site.tasks.getJob(id)).toMatchObject({ state: 'waiting' });
  });
  expect(await total(name)).toBe(0);
});

test('a job starts after its transaction commits, and outside it', async () => {
  let isCommitted = false;
  const name = site.define({ run: () => [isCommitted, site.strapi.db.inTransaction()] });
  const { id } = await site.strapi.db.transaction(async () => {
    const job = await site.tasks.enqueue(name);
    await sleep(150);
    isCommitted = true;
    return job;
  });
  expect((await site.reaches(id, 'succeeded')).result).toEqual([true, false]);
});

test('a handler sees no request, even when a request started the runner', async () => {
  const name = site.define({ run: () => site.strapi.requestContext.get() ?? 'none' });
  await site.tasks.stop();
  const { id } = await site.strapi.requestContext.run({ state: {} }, async () => {
    await site.tasks.start();
    return site.tasks.enqueue(name);
  });
  expect((await site.reaches(id, 'succeeded')).result).toBe('none');
});

test('enqueue works in a timer that outlived its transaction', async () => {
  const name = site.define({ run() {} });
  const later = Promise.withResolvers();
  await site.strapi.db.transaction(() =>
    site.strapi.db.transaction(
      () => void setTimeout(() => later.resolve(site.tasks.enqueue(name)), 100),
    ),
  );
  await site.reaches((await later.promise).id, 'succeeded');
  expect(await total(name)).toBe(1);
});

test('enqueue in lifecycles.ts commits and rolls back with the save', async () => {
  const seen = [];
  const enqueues = site.define({ run: ({ params }) => seen.push(params.text) });
  await expect(notes().create({ data: { text: 'refused', enqueues } })).rejects.toThrow('refused');
  await notes().create({ data: { text: 'kept', enqueues } });

  await eventually(() => expect(seen).toEqual(['kept']));
  expect(await total(enqueues)).toBe(1);
});

test('a duplicate key does not spoil the surrounding transaction', async () => {
  const name = site.define({ run() {} });
  const options = { key: 'k', runAt: Date.now() + 60_000 };
  const first = await site.tasks.enqueue(name, {}, options);
  await site.strapi.db.transaction(async () => {
    expect(await site.tasks.enqueue(name, {}, options)).toEqual(first);
    await notes().create({ data: { text: 'after the duplicate' } });
  });
  expect(await notes().count({ filters: { text: 'after the duplicate' } })).toBe(1);
});

test('a task that is scheduled in a transaction that rolls back does not exist', async () => {
  const taskClass = site.define({ run() {} });
  const triggers = [{ contentType: 'api::note.note', events: ['create'] }];
  await rolledBack(() => site.tasks.schedule({ key: 'undone', taskClass, triggers }));
  await notes().create({ data: { text: 'triggers nothing' } });

  expect(await site.tasks.getTask('undone')).toBeNull();
  expect(await total(taskClass)).toBe(0);
});

test('a checkpoint commits and rolls back with the work that it marks', async () => {
  const name = site.define({
    backoff: () => 0,
    async run({ checkpoint, job }) {
      if (job.attempt > 1) return checkpoint.value;
      await site.strapi.db.transaction(() => checkpoint.save({ page: 1 }));
      await site.strapi.db.transaction(async () => {
        await checkpoint.save({ page: 2 });
        throw new Error('Page 2 failed');
      });
    },
  });
  const job = await site.reaches((await site.tasks.enqueue(name)).id, 'succeeded');
  expect(job.result).toEqual({ page: 1 });
});

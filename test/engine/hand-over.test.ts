// On PostgreSQL an idle worker stores a new job straight into a claim. No one may be able to tell.
import { expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

// With checks this rare, the worker learns nothing of what the tests write behind its back.
const site = useSite({
  config: { intervalMs: 60_000, queues: { single: { concurrency: 1 } } },
});
const table = (name) => site.strapi.db.getConnection(`task_manager_${name}`);

async function untilIdle(name) {
  await site.reaches((await site.tasks.enqueue(name, { n: 'first' })).id, 'succeeded');
  await site.tasks.counts();
}

test('a new job does not overtake one that another instance stored unannounced', async () => {
  const order = [];
  const name = site.define({ queue: 'single', run: ({ params }) => void order.push(params.n) });
  await untilIdle(name);
  await table('queue').insert({
    id: '01900000-0000-7000-8000-000000000000',
    run_at: Date.now() - 1000,
    priority_rank: 0,
    size: 13,
    queue: 'single',
    task_class: name,
    params: '{"n":"older"}',
  });

  await site.tasks.enqueue(name, { n: 'newer' });
  await eventually(() => expect(order).toEqual(['first', 'older', 'newer']));
});

test('a new job waits in a queue that another instance paused unannounced', async () => {
  const name = site.define({ run() {} });
  await untilIdle(name);
  await table('queue_states').insert({ name, paused: true });

  const { id } = await site.tasks.enqueue(name);
  expect(await site.tasks.getJob(id)).toMatchObject({ state: 'waiting', waitsFor: 'resume' });
});

test('the caller has the id before the handler starts', async () => {
  const known = new Set();
  const name = site.define({ run: ({ job }) => known.has(job.id) });
  await untilIdle(name);

  const { id } = await site.tasks.enqueue(name);
  known.add(id);
  expect(await site.reaches(id, 'succeeded')).toMatchObject({ result: true });
});

test('parameters that look like SQL or its placeholders stay text', async () => {
  const text = `'); drop table notes; -- \\' $1::text $& \t\n E'\\\\`;
  const name = site.define({ run: ({ params }) => params.text });
  await untilIdle(name);

  const { id } = await site.tasks.enqueue(name, { text }, { site: `o'brien\\` });
  expect(await site.reaches(id, 'succeeded')).toMatchObject({ result: text, site: `o'brien\\` });
});

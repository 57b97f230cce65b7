import { expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite({ config: { intervalMs: 50, retention: { maxSuccesses: 100 } } });
const DAY = 86_400_000;
const table = (name) => site.strapi.db.getConnection(`task_manager_${name}`);
const many = (count) => Array.from({ length: count }, (_, n) => ({ n }));
const kept = async (filter) => (await site.tasks.listJobs(filter)).total;

test('successes go after 7 days and failures after 90', async () => {
  const name = site.define({
    maxAttempts: 1,
    run: ({ params }) => params.fails && Promise.reject(new Error('No')),
  });
  const ages = [{ days: 91, fails: true }, { days: 89, fails: true }, { days: 8 }, { days: 6 }];
  const ids = [];
  for (const { days, fails } of ages) {
    const { id } = await site.tasks.enqueue(name, { fails });
    await site.reaches(id, fails ? 'failed' : 'succeeded');
    await table('jobs')
      .where({ document_id: id })
      .update({ finished_at: Date.now() - days * DAY });
    ids.push(id);
  }
  await site.tasks.enqueueMany(site.define({ run() {} }), many(20));

  await eventually(async () => {
    const jobs = await Promise.all(ids.map((id) => site.tasks.getJob(id)));
    expect(jobs.map((job) => job !== null)).toEqual([false, true, false, true]);
  });
});

test('clean-up keeps pace with a flood, spares its failures and leaves the counts exact', async () => {
  const name = site.define({
    backoff: () => 0,
    async run({ params, log, checkpoint }) {
      log('Working');
      if (params.n % 100 !== 0) return;
      await checkpoint.save(1);
      throw new Error('No');
    },
  });
  const jobs = await site.tasks.enqueueMany(name, many(6000));
  await site.counted(name, { succeeded: 5940, failed: 60 });
  await site.tasks.enqueueMany(site.define({ keep: 'failures', run() {} }), many(20));

  await eventually(async () => {
    expect(await kept({ state: 'succeeded' })).toBe(100);
    expect(await table('reports')).toEqual([]);
    expect((await table('counts').where({ folds: 0, task_class: name })).length).toBe(0);
  });
  expect(await kept({ state: 'failed', taskClass: name })).toBe(60);
  expect(await site.tasks.getJob(jobs[1].id)).toBeNull();
  expect(await site.tasks.getJob(jobs.at(-1).id)).not.toBeNull();

  await table('counts').update({ minute_at: Date.now() - 8 * DAY });
  await site.tasks.enqueueMany(site.define({ keep: 'failures', run() {} }), many(20));
  await eventually(async () =>
    expect(await table('counts').where({ task_class: name, folds: 3 })).toHaveLength(2),
  );
  expect(await site.tasks.counts({ taskClass: name })).toMatchObject({
    succeeded: 5940,
    failed: 60,
  });
});
